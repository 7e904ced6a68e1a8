import type { StaticValue } from "../../../evaluator/static-value.ts";
import {
  createLiteral,
  type FragmentList,
  renderEach,
  renderIfTruthy,
  renderInlineValue,
  renderLine,
  renderLines,
  renderNonRuleLines,
  type ValueFormatter,
} from "./lines.ts";
import type { RenderContext } from "./render-context.ts";

const POLICY_KEYS = ["userAgent", "allow", "disallow", "crawlDelay", "cleanParam"];

/** How a plugin writes a policy's Allow and Disallow lines. */
export type RuleWriter = (policy: StaticValue) => FragmentList;

/** The `policy` option of the Gatsby and Astro plugins, which allows all by default. */
export function renderPolicies(context: RenderContext, policies: StaticValue, writeRules: RuleWriter): FragmentList {
  return context.renderGroups(policies.withDefault([{ userAgent: "*", allow: "/" }]), POLICY_KEYS, (policy, index) => [
    ...(index > 0 ? [createLiteral(policy.accessSpan, "\n")] : []),
    ...renderLines("User-agent: ", policy.get("userAgent")),
    ...writeRules(policy),
    ...renderIfTruthy(policy.get("crawlDelay"), (delay) => renderLine("Crawl-delay: ", delay)),
    ...renderNonRuleLines("Clean-param: ", policy.get("cleanParam")),
  ]);
}

/** Applies `encodeURI`. Lone surrogates are replaced first, because it throws on them. */
const formatEncodedPath: ValueFormatter = (path) =>
  renderInlineValue(path).map((fragment) => {
    const text = fragment.kind === "literal" && encodeURI(fragment.text.toWellFormed());
    return text && text !== fragment.text ? createLiteral(fragment.span, text) : fragment;
  });

/** Paths are percent-encoded. An empty array produces the field with an empty value. */
function renderEncodedLines(field: string, paths: StaticValue): FragmentList {
  return paths.renderAlternatives((alternative, items) =>
    alternative.isArray && items.length === 0
      ? [createLiteral(alternative.accessSpan, `${field}:\n`)]
      : renderEach(alternative, (path) => renderLine(`${field}: `, path, formatEncodedPath)),
  );
}

export const renderEncodedAllows: RuleWriter = (policy) =>
  renderIfTruthy(policy.get("allow"), (paths) => renderEncodedLines("Allow", paths));

export const renderEncodedDisallows: RuleWriter = (policy) =>
  policy
    .get("disallow")
    .renderAlternatives((alternative) =>
      alternative.isText || alternative.isArray || alternative.isUnknown
        ? renderEncodedLines("Disallow", alternative)
        : [],
    );
