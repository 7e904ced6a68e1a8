import type { Crawler } from "./crawler.ts";
import { crawlers } from "./crawler-list.ts";

export { type Crawler, type Purpose, purposes } from "./crawler.ts";
export { crawlers };

const byToken = new Map(crawlers.map((crawler) => [crawler.token.toLowerCase(), crawler]));

export const findCrawlerByName = (name: string): Crawler | undefined => byToken.get(name.toLowerCase());

const getHeaderName = ({ headerName, token }: Crawler): string => (headerName ?? token).toLowerCase();

/** Keyed by the first word of the header name. A log has too many headers to test every name on each. */
const byHeaderWord = Map.groupBy(
  crawlers.filter(({ sendsNoRequests }) => !sendsNoRequests),
  (crawler) => getHeaderName(crawler).split(" ", 1)[0],
);

/** Finds the known crawler in an HTTP User-Agent header. The longest name wins, as the most specific. */
export function findCrawlerInHeader(header: string): Crawler | undefined {
  // Contact URLs and e-mail addresses identify the operator, not the crawler.
  const words = ` ${header
    .toLowerCase()
    .replace(/\+?https?:\/\/[^\s;)]*|@[^\s;)]*|like \w+/g, " ")
    .replace(/[^\w.-]+/g, " ")} `;
  let bestMatch: Crawler | undefined;
  for (const word of words.split(" ")) {
    for (const crawler of byHeaderWord.get(word) ?? []) {
      if (crawler.token.length > (bestMatch?.token.length ?? 0) && words.includes(` ${getHeaderName(crawler)} `))
        bestMatch = crawler;
    }
  }
  return bestMatch;
}
