import * as v from "valibot";
import {
  type CancellationToken,
  type Connection,
  ErrorCodes,
  LSPErrorCodes,
  type RequestType,
  ResponseError,
} from "vscode-languageserver";
import { URI } from "vscode-uri";
import { UserError } from "../util/user-error.ts";

function isUri(value: string): boolean {
  try {
    return /^[a-z][\w+.-]*:/i.test(value) && URI.isUri(URI.parse(value));
  } catch {
    return false;
  }
}

// Each schema's message completes the sentence `"name" must be …`.

export const text = v.string("a string");
export const flag = v.boolean("true or false");
export const count = v.message(v.pipe(v.number(), v.integer(), v.minValue(0)), "a whole number from 0");
export const uri = v.message(v.pipe(v.string(), v.check(isUri)), "a URI");

export const object = <Entries extends v.ObjectEntries>(entries: Entries): v.ObjectSchema<Entries, string> =>
  v.object(entries, "an object");

export const list = <Item extends v.GenericSchema>(item: Item): v.ArraySchema<Item, string> =>
  v.array(item, "an array");

export const oneOf = <const Value extends string>(values: readonly Value[]): v.GenericSchema<Value> =>
  v.picklist(values, `one of ${values.map((value) => `"${value}"`).join(", ")}`);

/** Some editors send null for an absent value. */
export const optional = <Value>(schema: v.GenericSchema<unknown, Value>): v.GenericSchema<unknown, Value | undefined> =>
  v.pipe(
    v.nullish(schema),
    v.transform((value) => value ?? undefined),
  );

export const textDocument = object({ uri: text });

/** The connection sends undefined as null. */
type Nullable<Result> = null extends Result ? Result | undefined : Result;

/**
 * Registers the handler of a custom request. Validates its params with `schema`, and maps a `UserError` to
 * `userErrorCode`.
 */
export function handleRequest<Params, Result>(
  connection: Connection,
  type: RequestType<Params, Result, void>,
  schema: v.GenericSchema<unknown, NoInfer<Params>>,
  handler: (params: Params, token: CancellationToken) => NoInfer<Nullable<Result> | Promise<Nullable<Result>>>,
  userErrorCode: number = LSPErrorCodes.RequestFailed,
): void {
  connection.onRequest(type.method, async (params: unknown, token: CancellationToken): Promise<unknown> => {
    const parsed = v.safeParse(schema, params ?? {}, { abortEarly: true });
    if (!parsed.success) throw new ResponseError(ErrorCodes.InvalidParams, formatValidationIssue(parsed.issues[0]));
    try {
      return await handler(parsed.output, token);
    } catch (error) {
      throw error instanceof UserError ? new ResponseError(userErrorCode, error.message) : error;
    }
  });
}

export const formatValidationIssue = (issue: v.BaseIssue<unknown>): string =>
  `"${v.getDotPath(issue) ?? "params"}" ${issue.input === undefined ? "is missing" : `must be ${issue.message}`}.`;
