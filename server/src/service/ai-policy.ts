import type { TextEdit } from "vscode-languageserver-types";
import type { AiPurpose } from "../data/ai-purposes.ts";
import { applyAiPolicy, assertPolicyEditable } from "../features/ai-policy/policy.ts";
import { getPolicyState, type PurposeState } from "../features/ai-policy/state.ts";
import { runTimeSliced } from "../util/task.ts";
import { createDiffEdit } from "./fix-all.ts";
import type { OpenRobots } from "./open-robots.ts";

export interface PolicyProposal {
  /** The document version for which `edit` was computed and verified to affect no other crawler. */
  readonly version: number;
  /** Undefined if the file needs no change. */
  readonly edit?: TextEdit;
  readonly summary: string;
  readonly caveats: readonly string[];
}

/** Throws if the policy of `file` cannot be edited. */
export function getAiPolicyState({ source, context }: OpenRobots): PurposeState[] {
  assertPolicyEditable(source, context);
  return getPolicyState(source.document);
}

/** Returns undefined if the document is edited meanwhile. */
export async function computeAiPolicyEdit(
  file: OpenRobots,
  purposes: readonly AiPurpose[],
): Promise<PolicyProposal | undefined> {
  // The pins are in the settings, so wait until those are loaded.
  await file.subscription.ready;
  const { source, version, context } = file;
  const change = await runTimeSliced(applyAiPolicy(source, purposes, context), () => file.version !== version);
  if (!change) return undefined;
  const { sourceDocument: editedDocument, summary, caveats } = change;
  const edit =
    editedDocument === source.sourceDocument ? undefined : createDiffEdit(source.sourceDocument, editedDocument);
  return { version, summary, caveats, edit };
}
