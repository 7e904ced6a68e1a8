import type { URI } from "vscode-uri";
import type { MarkupSummary } from "../directives/markup-summary.ts";
import type { PageMetadata } from "../directives/page-metadata.ts";
import type { TemplateContext } from "../evaluator/template/context.ts";
import type { SourceSpan } from "../util/text-fragments.ts";
import type { Project } from "./project.ts";
import type { Data } from "./toolkit/data.ts";
import type { ConventionalGenerator, RobotsGenerator } from "./toolkit/generators/generator.ts";

/** The adapter for one framework or site generator. */
export interface Framework {
  readonly name: string;
  /**
   * The names, without an extension, of config files that alone identify a public site. The editor offers to create a
   * robots.txt beside one. A bundler's config does not qualify, because libraries have one too.
   */
  readonly configStems?: readonly string[];
  isUsedBy(project: Project): boolean | Promise<boolean>;
  readLayout(project: Project): Layout | Promise<Layout>;
  /** Derives the site's URLs from its sources, without a build. */
  readRoutes?(project: Project): Promise<Routes>;
  /** The engine, the variables and the includes of the project's template `file`, whose source is `text`. */
  readTemplateContext?(project: Project, text: string, file: URI): Promise<TemplateContext>;
  /** Called only if the routes include a sitemap. */
  readonly selectSitemapPages?: SitemapSelector;
  /** Evaluates an anonymous request for `path`. Undefined if no middleware runs for it. */
  evaluateMiddleware?(project: Project, path: string): Promise<MiddlewareResult | undefined>;
  /** Files at these paths are added to `Layout.robots`. */
  readonly generators?: readonly ConventionalGenerator[];
}

/** Returns those of `pages` that a generated sitemap certainly lists. */
export type SitemapSelector = (project: Project, pages: readonly Route[], layout: Layout) => Promise<readonly Route[]>;

export interface MiddlewareResult {
  /** The code that subjects the request to the middleware. */
  readonly span: SourceSpan;
  /** One per branch of the code. A response, or its `destination`, is undefined if it cannot be evaluated. */
  readonly responses: readonly (
    | { readonly kind: "next" | "redirect" | "rewrite"; readonly destination?: string }
    | undefined
  )[];
}

/** A file that a framework publishes as /robots.txt, or would publish but for `remedy`. It need not exist. */
export interface RobotsFile {
  readonly path: string;
  /** Whether a template engine renders it. With neither this nor `generator`, the file is copied unchanged. */
  readonly isTemplate?: boolean;
  readonly generator?: RobotsGenerator;
  /** Set if the file is not published. Says why, and what to change. */
  readonly remedy?: string;
  readonly wrapper?: RobotsWrapper;
}

/** A layout or a converter that adds text, such as HTML, to the rendered robots.txt. */
export interface RobotsWrapper {
  readonly name: string;
  /** Says what it does, and what to change. */
  readonly message: string;
}

/** How a project produces its /robots.txt. */
export interface RobotsLayout {
  /** In order of precedence. An unlisted robots.txt in a served directory precedes all but an overriding generator. */
  readonly robots?: readonly RobotsFile[];
  /** What is served if no file is: a built-in `text`, or else something unknown. The file at `path` causes it. */
  readonly fallbackRobots?: {
    readonly path: string;
    readonly text?: string;
    /** A sentence for the user. */
    readonly reason: string;
    /** Whether it is served even if the project has a source. */
    readonly overridesSources?: boolean;
  };
  /** Where a new robots.txt belongs, if one in a served directory would not be published. */
  readonly newRobotsPath?: string;
}

/** A project's directories and the URL settings in its config. The directories need not exist. */
export interface Layout extends RobotsLayout {
  /** Directories whose files are published unchanged. `.` means the project directory, excluding its sources. */
  readonly served: readonly string[];
  /** Directories that a build may write the whole site to. */
  readonly outputs?: readonly string[];
  /** Source directories. A robots.txt in one of them is not published unless `robots` lists it. */
  readonly sources?: readonly string[];
  /** Whether the HTML files in the project root are pages. */
  readonly hasEntryPages?: boolean;
  readonly origin?: string;
  /** The prefix of every URL path of the site, such as `/docs`, without a trailing slash. */
  readonly basePath?: string;
  /** The config that may set `basePath`, if `Framework.configStems` does not find it. */
  readonly configPath?: string;
  /** The locale prefixes of URL paths, such as `en`. */
  readonly locales?: readonly string[];
  readonly problems?: readonly Problem[];
}

export type UrlKind = "page" | "asset" | "endpoint";

export interface Route {
  /** The percent-encoded request path, including the base path and any trailing slash. */
  readonly url: string;
  readonly kind: UrlKind;
  /** Whether `url` has URLPattern's placeholders, as `/blog/:slug` and `/docs/:path*` do. */
  readonly isPattern: boolean;
  readonly source: URI;
  /** The 0-based line of the declaration, if `source` is a routes file and not the page's own file. */
  readonly line?: number;
  /** The placeholders of `url` that a constraint keeps from matching arbitrary text. */
  readonly restrictedParameters?: readonly string[];
  /** A server framework's name for the template that the route renders, where the declaration gives it. */
  readonly view?: string;
  /** Whether the code that makes the site's sitemap lists it. */
  readonly isInSitemap?: boolean;
  /** The crawler-related metadata in the page's source. */
  readonly facts?: PageMetadata;
  readonly content?: PageContent;
}

/** What a site generator passes to the layouts of a page. */
export interface PageContent {
  /** The generator's path of the page, relative to its content directory. */
  readonly path: string;
  /** The front matter, with the inherited values. */
  readonly data: Data;
  /** Hugo's page kind, or Jekyll's collection. */
  readonly kind?: string;
  readonly language?: string;
  readonly body?: MarkupSummary;
}

export interface Routes {
  readonly routes: readonly Route[];
  /**
   * Whether these routes and the served files are all of the site's pages, so that any other URL is known not to exist.
   */
  readonly isComplete: boolean;
  /** Whether the build copies `file`, in a served directory, unchanged. If this is undefined, it copies every file. */
  isCopied?(file: URI): boolean;
  readonly problems?: readonly Problem[];
}

/** The reason that a file is wholly or partly ignored. */
export interface Problem {
  /** Includes the file's name. */
  readonly message: string;
  readonly uri?: URI;
  /** The value of the Sitemap line that references the file. */
  readonly sitemapUrl?: string;
  /** True if the site is valid and only exceeds one of this tool's limits. */
  readonly isHarmless?: boolean;
}
