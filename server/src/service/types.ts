// The engine's types and enumerations that occur in the facade's signatures.

export { type AiPurpose, aiPurposes } from "../data/ai-purposes.ts";
export type { PurposeState } from "../features/ai-policy/state.ts";
export type { ChangeReport, ChangeRow } from "../features/changes/changes.ts";
export type { RobotsLocation } from "../features/init/new-robots.ts";
export type { InitPlan } from "../features/init/plan.ts";
export type { UrlVerdict } from "../features/test-urls.ts";
export type { TesterSummary } from "../features/tester/filter-rows.ts";
export type { TesterRow } from "../features/tester/rows.ts";
export type { SettingsLocation } from "../features/tester/settings-location.ts";
export type { TesterSetup } from "../features/tester/setup.ts";
export type { TesterColumns, TesterQuery } from "../features/tester/test-target.ts";
export type { Audit, AuditOptions } from "../logs/audit.ts";
export type { ExemptCrawler } from "../logs/deny-rules.ts";
export type { Log } from "../logs/read-log.ts";
export { serverNames } from "../logs/snippets.ts";
export { type ReadingName, readingNames } from "../robots/matching/readings.ts";
export type { CheckLevel, Settings } from "../settings/settings.ts";
export type { Site } from "../site/site.ts";
export type { LiveFile } from "../site/sources/live.ts";
export { NoRobotsOutputError, type RobotsSource } from "../site/sources/source.ts";
export type { SiteSnapshot } from "../site/url-state.ts";
export type { Watcher } from "../workspace/read-tracker.ts";
export type { RevisionPair } from "../workspace/revision.ts";
export { assertSize, type DirectoryEntry, type Workspace } from "../workspace/workspace.ts";
