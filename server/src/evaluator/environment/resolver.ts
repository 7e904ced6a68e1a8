import type { SourceSpan } from "../../util/text-fragments.ts";
import { createText, Fork, type LeafValue, PRODUCTION, Unknown, type VariableConstraints } from "../runtime/values.ts";

/** Values by variable name. `undefined` means that the variable is set to a value that is not known. */
export type VariableValues = ReadonlyMap<string, string | undefined>;

/** What a project's files say about production. */
export interface EnvironmentFiles {
  /** `site.origin` of robots-lens.json. */
  readonly origin?: string;
  /** `site.env` of robots-lens.json. */
  readonly settings?: VariableValues;
  /** What the framework loads into `process.env`. */
  readonly process?: VariableValues;
  /** What the bundler provides, as in `import.meta.env`. */
  readonly bundler?: VariableValues;
}

export type VariableSource = "process" | "bundler";

/** The prefixes with which frameworks expose a variable to the client. */
const PUBLIC_PREFIX = /^(?:(?:NEXT|NUXT|EXPO)_PUBLIC|PUBLIC|VITE|NUXT_ENV|GATSBY|REACT_APP|VUE_APP)_/;

/** Variables that a framework or a host sets to `production`. */
const DOCUMENTED_VARIABLE = /^(?:NODE_ENV|CONTEXT|VERCEL_(?:TARGET_)?ENV|RAILS_ENV|RACK_ENV|ELEVENTY_RUN_MODE)$/;

/** Only these words may qualify the name: `STRIPE_ENV` holds the mode of a service, not of the deployment. */
const STAGE_VARIABLE =
  /^(?:(?:APP|APPLICATION|SITE|WEB|DEPLOY|DEPLOYMENT|BUILD|ACTIVE|CURRENT|RUNTIME|SERVER|TARGET|NEXT|NUXT|ASTRO|HUGO|JEKYLL|ELEVENTY|DJANGO|FLASK|WP|SST)_)*(?:ENV|ENVIRONMENT|STAGE)(?:_NAME|_TYPE)?$/;
const PRODUCTION_FLAG = /^IS_(?:PROD|PRODUCTION)(?:_ENV|_BUILD)?$/;
const NON_PRODUCTION_FLAG = /^IS_(?:STAGING|STAGE|PREVIEW|DEV|DEVELOPMENT)(?:_ENV|_BUILD)?$/;

const PRODUCTION_NAMES = ["production", "prod", "live"];
const NON_PRODUCTION_NAME =
  /^(?:dev|develop|development|stage|staging|stg|preview|deploy-preview|branch-deploy|test|testing|qa|uat|pre-?prod|sandbox|local|localhost)$/i;

/** The production value that is assumed for a variable. Without `value`, it is only known not to be a staging name. */
interface Assumption {
  readonly value?: { readonly text: string | undefined };
}

/** Creates a value that is `productionValue` in production, and its negation elsewhere. */
export const createProductionFlag = (productionValue: boolean, span: SourceSpan): Fork<boolean> =>
  new Fork(PRODUCTION, span, productionValue, !productionValue);

/**
 * Gives the production value of an environment variable, to code and templates alike. The value of a variable such as
 * `APP_ENV` depends on what the source compares it with. So the first evaluation only records those comparisons, and
 * `updateAssumptions` then requests another.
 */
export class EnvironmentResolver {
  /** Returns undefined until the files are loaded. */
  readonly findFiles: () => EnvironmentFiles | undefined;
  private readonly comparedTextsByName = new Map<string, Set<string>>();
  private readonly assumptionsByName = new Map<string, Assumption>();

  constructor(findFiles: () => EnvironmentFiles | undefined) {
    this.findFiles = findFiles;
  }

  resolveVariable(name: string, span: SourceSpan, source: VariableSource = "process"): LeafValue | Fork<LeafValue> {
    const files = this.findFiles();
    const baseName = name.replace(PUBLIC_PREFIX, "");
    const productionText = name === "ELEVENTY_RUN_MODE" ? "build" : "production";
    const isDocumented = DOCUMENTED_VARIABLE.test(/VERCEL/.test(name) ? baseName : name);
    const isStage = isDocumented || STAGE_VARIABLE.test(baseName);
    const createValue = (text: string | undefined): LeafValue | Fork<LeafValue> => {
      const value = text === undefined ? undefined : createText(span, text);
      return isStage || isFlagName(baseName) ? createStageValue(name, value, span) : value;
    };
    const text = files?.settings?.get(name) ?? (isDocumented ? productionText : files?.[source]?.get(name));
    if (text !== undefined) return createValue(text);
    if (!files || !(isStage || isFlagName(baseName))) return createUnknownVariable(name, span);
    const assumption = this.assumptionsByName.get(name);
    if (assumption?.value) return createValue(assumption.value.text);
    if (assumption) {
      const constraints = { isSet: true, mayEqual: (other: string): boolean => !NON_PRODUCTION_NAME.test(other) };
      return createStageValue(name, createUnknownVariable(name, span, constraints), span);
    }
    const comparedTexts = this.comparedTextsByName.get(name) ?? new Set();
    this.comparedTextsByName.set(name, comparedTexts);
    return createUnknownVariable(name, span, { isSet: false, mayEqual: (other) => Boolean(comparedTexts.add(other)) });
  }

  /** Called before each evaluation. One that lacked a file may have compared a variable in unreachable code. */
  clearComparisons(): void {
    this.comparedTextsByName.clear();
  }

  /** Chooses a value for each variable that the last evaluation compared. Returns whether it must be repeated. */
  updateAssumptions(): boolean {
    const previousCount = this.assumptionsByName.size;
    for (const [name, comparedTexts] of this.comparedTextsByName) {
      const assumption = chooseAssumption(name.replace(PUBLIC_PREFIX, ""), [...comparedTexts]);
      if (assumption && !this.assumptionsByName.has(name)) this.assumptionsByName.set(name, assumption);
    }
    return this.assumptionsByName.size > previousCount;
  }

  /** One sentence for each variable whose production value is assumed from its name. */
  describeAssumptions(): string[] {
    return [...this.assumptionsByName].map(([name, { value }]) => {
      const description = value ? (JSON.stringify(value.text) ?? "unset") : "not a staging or development name";
      return `Assumed that ${name} is ${description} in production. If it is not, set site.env in robots-lens.json.`;
    });
  }
}

const isFlagName = (name: string): boolean => PRODUCTION_FLAG.test(name) || NON_PRODUCTION_FLAG.test(name);

function chooseAssumption(name: string, comparedTexts: readonly string[]): Assumption | undefined {
  const findFirst = (candidates: readonly string[]): string | undefined =>
    candidates.flatMap((candidate) => comparedTexts.filter((text) => text.toLowerCase() === candidate))[0];
  if (PRODUCTION_FLAG.test(name)) return { value: { text: findFirst(["true", "1", "yes"]) ?? "true" } };
  if (NON_PRODUCTION_FLAG.test(name)) return { value: { text: findFirst(["false", "0", "no"]) } };
  const text = findFirst(PRODUCTION_NAMES);
  if (text !== undefined) return { value: { text } };
  return comparedTexts.some((compared) => NON_PRODUCTION_NAME.test(compared)) ? {} : undefined;
}

export const createUnknownVariable = (name: string, span: SourceSpan, constraints?: VariableConstraints): Unknown =>
  new Unknown(span, {
    identity: `env.${name}`,
    isOneLine: true,
    variable: constraints ?? { isSet: false, mayEqual: () => true },
  });

/** Outside production, the variable has any value except a name of production. */
export function createStageValue(name: string, productionValue: LeafValue, span: SourceSpan): Fork<LeafValue> {
  const mayEqual = (text: string): boolean => !PRODUCTION_NAMES.includes(text.toLowerCase());
  const otherValue = createUnknownVariable(`${name} outside production`, span, { isSet: true, mayEqual });
  return new Fork(PRODUCTION, span, productionValue, otherValue);
}
