import type { StaticModule } from "../../../evaluator/evaluate-file.ts";
import type { StaticValue } from "../../../evaluator/static-value.ts";
import type { Renderer } from "./generator.ts";
import { narrowHolesToLine } from "./holes.ts";
import { createMultilineHole } from "./lines.ts";
import { createRenderer } from "./render-context.ts";
import { renderResponse, renderResponseBody } from "./response.ts";

/** Methods of a Node.js response that leave the body and the status unchanged. */
const HEADER_CALL = /\.(?:setHeader|appendHeader)$/;
const STATUS_CALL = /\.(?:status|writeHead)$/;
const BODY_CALL = /\.(?:write|send|end)$/;
const STATUS_ASSIGNMENT = /\bstatusCode\s*=(?!=|\s*200\b)/;

/** Creates a renderer for a handler that writes to a Node.js response. `callHandler` passes it `response`. */
export const createNodeResponseRenderer = (
  callHandler: (module: StaticModule, response: StaticValue) => StaticValue,
): Renderer =>
  createRenderer((context) => {
    const { module } = context;
    const result = callHandler(module, module.createUnknown("response"));
    // The evaluator records no assignment to an unknown object, so the handler's file is searched for one.
    const span = result.accessSpan;
    const status = STATUS_ASSIGNMENT.exec(span.source);
    if (status) return [createMultilineHole({ ...span, start: status.index, end: status.index + "statusCode".length })];
    const calls = module.getCalls().filter(({ name }) => name.startsWith("response.") && !HEADER_CALL.test(name));
    // An Edge handler returns its response instead.
    if (calls.length === 0) return result.isAbsent ? [result.toHole()] : renderResponse(context, result);
    const endIndex = calls.findIndex(({ name }) => /\.(?:send|end)$/.test(name));
    const body = calls.slice(0, endIndex < 0 ? undefined : endIndex + 1).flatMap(({ name, args, span, isCertain }) => {
      const [first] = args;
      if (STATUS_CALL.test(name) && first?.toPlainValue() === 200) return [];
      if (!BODY_CALL.test(name) || !isCertain) return [createMultilineHole(span)];
      return first?.renderAlternatives(renderResponseBody) ?? [];
    });
    return narrowHolesToLine(body);
  });
