import { RequestType, type TextDocumentIdentifier } from "vscode-languageserver-protocol";
import type { PolicyProposal } from "../../service/ai-policy.ts";
import type { ChangesOptions, EditorChangeReport } from "../../service/changes.ts";
import type { AiPurpose, InitPlan, LiveFile, PurposeState, RobotsLocation } from "../../service/types.ts";

// The requests of the extension's commands. An error's message is one line for the user.

type DocumentRequest<Params, Result> = RequestType<
  Params & { textDocument: TextDocumentIdentifier },
  Result | null,
  void
>;

/** Returns null if the document is not open, has no earlier version, or is edited before the response is ready. */
export const changesSinceRequest: DocumentRequest<ChangesOptions, EditorChangeReport> = new RequestType(
  "robotsTxt/changesSince",
);

/** The rendered text of an open template or generator, with comments on its evaluation. */
export const servedTextRequest: DocumentRequest<object, string> = new RequestType("robotsTxt/servedText");

export const aiPolicyRequests = {
  current: new RequestType<TextDocumentIdentifier, PurposeState[], void>("robotsTxt/aiPolicy/current"),
  /** Returns null if the document is not open, or is edited meanwhile. */
  propose: new RequestType("robotsTxt/aiPolicy/propose") as DocumentRequest<
    { purposes: readonly AiPurpose[] },
    PolicyProposal
  >,
};

export const initRequests = {
  /** Plans the pins for a workspace, given the `files` in it that may be robots sources. */
  plan: new RequestType<{ directory: string; files: readonly string[] }, InitPlan[], void>("robotsTxt/init/plan"),
  /** Returns `settings`, the text of `robots-lens.json`, with a plan's pins added. */
  apply: new RequestType<Pick<InitPlan, "pins" | "origin"> & { settings: string }, string, void>(
    "robotsTxt/init/apply",
  ),
  /** Returns the location for a new robots.txt in each site that contains one of the directories. */
  robotsLocations: new RequestType<{ directories: readonly string[] }, RobotsLocation[], void>(
    "robotsTxt/init/robotsPlaces",
  ),
};

/** A plain-text report of the crawlers in the logs and their rule violations. */
export const visitorsRequest = new RequestType<TextDocumentIdentifier, string | null, void>("robotsTxt/visitors");

/** The origin of an open robots.txt's site, where it is known. */
export const siteOriginRequest = new RequestType<TextDocumentIdentifier, string | null, void>("robotsTxt/siteOrigin");

// Only these two requests access the network.

export type LiveFileResponse = Omit<LiveFile, "bytes">;
export const fetchLiveRequest = new RequestType<{ address: string }, LiveFileResponse, void>("robotsTxt/fetchLive");

/**
 * Adds the pages in the site's sitemaps to the context of an open copy of its live file. Returns a message if the copy
 * lists sitemaps but none was fetched.
 */
export const fetchSitemapsRequest: DocumentRequest<{ address: string }, string> = new RequestType(
  "robotsTxt/fetchSitemaps",
);
