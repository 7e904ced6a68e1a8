import type { StaticModule } from "../../../evaluator/evaluate-file.ts";
import type { StaticCall, StaticValue } from "../../../evaluator/static-value.ts";
import type { Renderer } from "./generator.ts";
import { narrowHolesToLine } from "./holes.ts";
import {
  createLiteral,
  createMultilineHole,
  type FragmentList,
  renderEach,
  renderIfTruthy,
  renderLine,
} from "./lines.ts";
import { createRenderer, type RenderContext } from "./render-context.ts";

/** Functions that replace the handler's response or change its status. */
const RESPONSE_OVERRIDE_CALLS = /^(?:error|redirect|notFound|sendError|sendRedirect|setResponseStatus)$/;

/** Creates a renderer for the response body of the first handler in `exportNames` that the module exports. */
export const createResponseRenderer = (...exportNames: string[]): Renderer =>
  createHandlerRenderer((module) =>
    exportNames.map((name) => module.getExport(name)).find(({ isAbsent }) => !isAbsent),
  );

/** Creates a renderer for the response body of the handler that `findHandler` returns. */
export const createHandlerRenderer = (findHandler: (module: StaticModule) => StaticValue | undefined): Renderer =>
  createRenderer((context) => {
    const { module } = context;
    const exported = findHandler(module);
    if (!exported) return undefined;
    const inner = (/ventHandler$/.test(exported.origin?.name ?? "") && exported.origin?.args[0]) || exported;
    const handler = inner.isObject ? inner.get("handler") : inner;
    const body = renderResponse(
      context,
      handler.call(module.createUnknown("request"), module.createUnknown("context")),
    );
    const overrideCall = module.getCalls().find(({ name }) => RESPONSE_OVERRIDE_CALLS.test(name));
    return overrideCall ? [createMultilineHole(overrideCall.span)] : narrowHolesToLine(body);
  });

export function renderResponse(context: RenderContext, response: StaticValue): FragmentList {
  return response.renderAlternatives((candidate) => {
    const { origin } = candidate;
    if (origin?.name === "generateRobotsTxt" && origin.from?.endsWith("/remix-seo"))
      return renderRemixSeo(context, origin);
    const isResponse = origin && /^(?:(?:Next)?Response|text)$/.test(origin.name);
    // Astro 2 takes an object with a body.
    const [body, init] = isResponse ? origin.args : [candidate.isObject ? candidate.get("body") : candidate];
    const renderText = (): FragmentList => body?.renderAlternatives(renderResponseBody) ?? [];
    if (!init?.isObject) return renderText();
    return init
      .get("status")
      .withDefault(200)
      .renderAlternatives((status) => {
        const statusCode = Number(status.toPlainValue());
        // Crawlers treat a 404 as an empty robots.txt.
        return statusCode === 200 ? renderText() : statusCode === 404 ? [] : [status.toHole()];
      });
  });
}

export function renderResponseBody(body: StaticValue): FragmentList {
  const [groups] = body.origin?.from?.endsWith("/seo-tools/robots") ? body.origin.args : [];
  if (groups) return renderSeoToolsGroups(groups);
  const encoded = body.origin?.name === "TextEncoder().encode" ? body.origin.args[0] : undefined;
  return (
    encoded?.renderAlternatives(renderResponseBody) ??
    (body.isText || body.isUnknown ? body.toFragments() : [body.toHole()])
  );
}

const FIELDS_BY_OPTION = new Map<unknown, string>([
  ["userAgent", "User-agent"],
  ["allow", "Allow"],
  ["disallow", "Disallow"],
  ["sitemap", "Sitemap"],
  ["crawlDelay", "Crawl-delay"],
]);

/** https://github.com/nasa-gcn/remix-seo#robots */
function renderRemixSeo(context: RenderContext, { args: [policies, options], span }: StaticCall): FragmentList {
  const defaults = [createLiteral(span, "User-agent: *\nAllow: /\n")];
  const renderPolicy = (policy: StaticValue): FragmentList =>
    policy.get("type").renderAlternatives((type) => {
      const field = FIELDS_BY_OPTION.get(type.text);
      return field ? renderLine(`${field}: `, policy.get("value")) : [type.toHole()];
    });
  return [
    ...(options ? renderIfTruthy(options.get("appendOnDefaultPolicies").withDefault(true), () => defaults) : defaults),
    ...(policies ? context.renderGroups(policies, ["type", "value"], renderPolicy) : []),
  ];
}

/** https://github.com/forge-42/seo-tools writes each group's keys in their order, and any other key as a Sitemap. */
function renderSeoToolsGroups(groups: StaticValue): FragmentList {
  const renderGroup = (group: StaticValue): FragmentList =>
    group.isObject && group.isComplete
      ? group
          .getKeys()
          .flatMap((key) =>
            renderEach(group.get(key), (item) => renderLine(`${FIELDS_BY_OPTION.get(key) ?? "Sitemap"}: `, item)),
          )
      : [group.toHole()];
  return renderEach(groups, (group) => group.renderAlternatives(renderGroup));
}
