import type { Connection } from "vscode-languageserver";
import { fetchRobots, resolveRobotsUrl } from "../node/http.ts";
import { fetchSite } from "../node/live-site.ts";
import type { LanguageService } from "../service/service.ts";
import { fetchLiveRequest, fetchSitemapsRequest, siteOriginRequest } from "./messages/commands.ts";
import * as is from "./params.ts";

/** Node only: a browser's same-origin policy forbids reading another site's files. */
export function registerLiveHandlers(connection: Connection, service: LanguageService): void {
  is.handleRequest(
    connection,
    siteOriginRequest,
    is.textDocument,
    ({ uri }) => service.findRobots(uri)?.context.site?.origin,
  );

  is.handleRequest(connection, fetchLiveRequest, is.object({ address: is.text }), async ({ address }) => {
    const { bytes: _, ...file } = await fetchRobots(address);
    return file;
  });

  const sitemapParams = is.object({ textDocument: is.textDocument, address: is.text });
  is.handleRequest(connection, fetchSitemapsRequest, sitemapParams, async ({ textDocument, address }) => {
    const copy = service.findRobots(textDocument.uri);
    if (!copy) return null;
    const site = await fetchSite(address, copy.document.text, { isWatchMode: true });
    if (site) copy.subscription.extendContext({ site });
    if (site || copy.getSitemapUrls().length === 0) return null;
    return `The site's pages are not known: only sitemaps on ${resolveRobotsUrl(address).origin} are fetched, and the file names none there.`;
  });
}
