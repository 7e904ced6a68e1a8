import type { Connection } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { computeAiPolicyEdit, getAiPolicyState } from "../service/ai-policy.ts";
import type { LanguageService } from "../service/service.ts";
import { aiPurposes } from "../service/types.ts";
import { aiPolicyRequests, changesSinceRequest, initRequests, servedTextRequest } from "./messages/commands.ts";
import * as is from "./params.ts";

const parseUris = (uris: readonly string[]): URI[] => uris.map((uri) => URI.parse(uri));

/** Handles the requests of the commands that work on every platform. */
export function registerCommandHandlers(connection: Connection, service: LanguageService): void {
  const changesParams = is.object({
    textDocument: is.textDocument,
    before: is.optional(is.text),
    isServed: is.optional(is.flag),
    unsaved: is.optional(is.list(is.object({ uri: is.uri, text: is.text }))),
  });
  is.handleRequest(connection, changesSinceRequest, changesParams, ({ textDocument, ...options }, token) => {
    const file = service.findRobots(textDocument.uri);
    return file && service.changes.computeChanges(file, options, () => token.isCancellationRequested);
  });

  is.handleRequest(connection, servedTextRequest, is.object({ textDocument: is.textDocument }), ({ textDocument }) =>
    service.findRobots(textDocument.uri)?.getPreview(),
  );

  is.handleRequest(connection, aiPolicyRequests.current, is.textDocument, ({ uri }) => {
    const file = service.findRobots(uri);
    return file ? getAiPolicyState(file) : [];
  });
  const policyParams = is.object({ textDocument: is.textDocument, purposes: is.list(is.oneOf(aiPurposes)) });
  is.handleRequest(connection, aiPolicyRequests.propose, policyParams, ({ textDocument, purposes }) => {
    const file = service.findRobots(textDocument.uri);
    return file && computeAiPolicyEdit(file, purposes);
  });

  is.handleRequest(connection, initRequests.plan, is.object({ directory: is.uri, files: is.list(is.uri) }), (params) =>
    service.createInitPlans(URI.parse(params.directory), parseUris(params.files)),
  );
  const pins = is.list(is.object({ agent: is.text, url: is.text, allowed: is.flag }));
  const applyParams = is.object({ settings: is.text, pins, origin: is.optional(is.text) });
  is.handleRequest(connection, initRequests.apply, applyParams, ({ settings, pins, origin }) =>
    service.addPins(settings, pins, origin),
  );
  is.handleRequest(connection, initRequests.robotsLocations, is.object({ directories: is.list(is.uri) }), (params) =>
    service.findRobotsLocations(parseUris(params.directories)),
  );
}
