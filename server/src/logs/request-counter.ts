import { findCrawlerByName } from "../data/crawlers.ts";
import { limits } from "../data/limits.ts";
import type { CrawlerMatcher } from "../robots/matching/crawler-matcher.ts";
import { copyString } from "../util/text-format.ts";
import type { LogAgent } from "./agents.ts";
import { type BlockedPath, BlockedPathCounter } from "./blocked-paths.ts";

interface RequestCounts {
  readonly name: string;
  requests: number;
  /** The requests that the file forbids. */
  blocked: number;
  /** The requests whose verdict depends on an unresolved expression in a template or generator. */
  undetermined: number;
  robotsTxtRequests: number;
}

export interface CrawlerStats extends Readonly<RequestCounts> {
  /** The most requested of the forbidden paths. */
  readonly topBlocked: readonly BlockedPath[];
}

export type VerdictProvider = Pick<CrawlerMatcher, "getVerdict">;

interface AgentCounts extends RequestCounts {
  readonly verdictProvider: VerdictProvider;
}

/** Stores a request from an unlisted agent after `MAX_UNLISTED_AGENT_COUNT` is reached. */
export type DeferRequest = (name: string, path: string | undefined) => void;

/** The name of the row that aggregates the crawlers beyond `limits.logCrawlers`. */
export const OTHER_CRAWLERS = "(other crawlers)";
const MAX_UNLISTED_AGENT_COUNT = 10_000;

const isRobotsTxt = (path: string | undefined): boolean => path === "/robots.txt" || !!path?.startsWith("/robots.txt?");

/** Counts each crawler's requests, in bounded memory. */
export class RequestCounter {
  private readonly getVerdictProvider: (name: string) => VerdictProvider;
  private readonly deferRequest: DeferRequest;
  private readonly crawlerCounts = new Map<string, AgentCounts>();
  /** An unlisted agent that requests /robots.txt is promoted to a crawler, with its earlier counts. */
  private readonly unlistedCounts = new Map<string, AgentCounts>();
  private readonly paths = new BlockedPathCounter<AgentCounts>();

  constructor(getVerdictProvider: (name: string) => VerdictProvider, deferRequest: DeferRequest) {
    this.getVerdictProvider = getVerdictProvider;
    this.deferRequest = deferRequest;
  }

  addRequest({ name, isListed }: LogAgent, path: string | undefined): void {
    const key = name.toLowerCase();
    const agentCounts =
      this.crawlerCounts.get(key) ??
      (isListed || isRobotsTxt(path) ? this.registerCrawler(key, name) : this.getUnlistedCounts(key, name));
    if (!agentCounts) this.deferRequest(name, path);
    else
      this.countRequest(
        agentCounts,
        agentCounts.name === OTHER_CRAWLERS ? this.getVerdictProvider(name) : agentCounts.verdictProvider,
        path,
      );
  }

  /** Counts a deferred request. Call it after all logs are read, when the set of crawlers is final. */
  addDeferredRequest(name: string, path: string | undefined): void {
    const agentCounts = this.crawlerCounts.get(name.toLowerCase());
    if (agentCounts) this.countRequest(agentCounts, agentCounts.verdictProvider, path);
  }

  /** Sorted by forbidden requests, then by total requests, both descending. */
  getCrawlerStats(maxPathCount: number): CrawlerStats[] {
    return Array.from(this.crawlerCounts.values(), (agentCounts) => {
      const { verdictProvider: _, ...counts } = agentCounts;
      return { ...counts, topBlocked: this.paths.getTopPaths(agentCounts, maxPathCount) };
    }).sort((a, b) => b.blocked - a.blocked || b.requests - a.requests || (a.name < b.name ? -1 : 1));
  }

  get hasExactPathCounts(): boolean {
    return this.paths.isExact;
  }

  private countRequest(agentCounts: AgentCounts, verdictProvider: VerdictProvider, path: string | undefined): void {
    agentCounts.requests++;
    // A crawler must fetch /robots.txt to obey it, so that request is never a violation.
    if (isRobotsTxt(path)) agentCounts.robotsTxtRequests++;
    else if (path !== undefined) {
      const { allowed, line, unresolvedExpression } = verdictProvider.getVerdict(path);
      if (unresolvedExpression) agentCounts.undetermined++;
      if (allowed || unresolvedExpression) return;
      agentCounts.blocked++;
      this.paths.add(agentCounts, path, line);
    }
  }

  private registerCrawler(key: string, name: string): AgentCounts {
    const hasCapacity = this.crawlerCounts.size < limits.logCrawlers || findCrawlerByName(name) !== undefined;
    if (!hasCapacity)
      return this.crawlerCounts.get(OTHER_CRAWLERS) ?? this.createCounts(this.crawlerCounts, OTHER_CRAWLERS);
    const existingCounts = this.unlistedCounts.get(key);
    if (!existingCounts) return this.createCounts(this.crawlerCounts, name);
    this.crawlerCounts.set(key, existingCounts);
    return existingCounts;
  }

  private getUnlistedCounts(key: string, name: string): AgentCounts | undefined {
    const hasCapacity = this.unlistedCounts.size < MAX_UNLISTED_AGENT_COUNT;
    return this.unlistedCounts.get(key) ?? (hasCapacity ? this.createCounts(this.unlistedCounts, name) : undefined);
  }

  private createCounts(countsByName: Map<string, AgentCounts>, rawName: string): AgentCounts {
    const name = copyString(rawName);
    const agentCounts = {
      name,
      verdictProvider: this.getVerdictProvider(name),
      requests: 0,
      blocked: 0,
      undetermined: 0,
      robotsTxtRequests: 0,
    };
    countsByName.set(name.toLowerCase(), agentCounts);
    return agentCounts;
  }
}
