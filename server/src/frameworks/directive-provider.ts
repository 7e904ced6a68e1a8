import type { URI } from "vscode-uri";
import type { NoindexDirective } from "../directives/noindex-directive.ts";
import type { Framework, Layout, Problem, Route } from "./framework.ts";
import type { Project } from "./project.ts";

/** The parts of a site that providers outside the `site` layer can read. */
export interface ProviderSite {
  readonly framework?: Framework;
  readonly config: Layout;
  readonly served: readonly { readonly uri: URI }[];
  readonly origin: string | undefined;
  readonly routes: readonly Route[];
}

/** The URL whose directives are requested. */
export interface DirectiveTarget {
  /** A request path without a query. For a route pattern, a typical path of it. */
  readonly path: string;
  /** The route or file that serves `path`. Undefined if none is known. */
  readonly route: Route | undefined;
}

/** What one provider has read. All I/O is complete, so lookups are synchronous. */
export interface ProvidedDirectives {
  /** A page is known to be indexable only if one `meta` provider and every `header` provider know its directives. */
  readonly kind: NoindexDirective["kind"];
  /** False if `getDirectives` returns no directive for any URL, which saves a pass over the site's URLs. */
  readonly hasDirectives: boolean;
  /** Returns undefined if the provider does not know the directives of `target`. */
  getDirectives(target: DirectiveTarget): readonly NoindexDirective[] | undefined;
  /** One path per path pattern that sets a directive, since a pattern may match no known URL. */
  readonly samplePaths?: readonly string[];
  /** The URI keys of the templates that were rendered for a page. */
  readonly templateKeys?: ReadonlySet<string>;
  /** The files that could not be read. Each has a `uri`. */
  readonly problems?: readonly Problem[];
}

/** Reads one source of directives. `project` is the site's directory. Returns undefined if it does not apply. */
export type DirectiveProvider<Site = ProviderSite> = (
  project: Project,
  site: Site,
) => Promise<ProvidedDirectives | undefined>;
