import type { Route } from "../frameworks/framework.ts";
import type { Site } from "./site.ts";

/** Sign-in pages, at any depth. */
const SIGN_IN_SEGMENT =
  /\/(?:(?:log|sign)[-_]?(?:in|out|on|up)|(?:forgot|reset|change|update)[-_]?password|password[-_]reset|verify[-_](?:email|code|request|otp)|(?:verify[-_])?(?:2fa|two[-_]factor)|wp-admin)(?:$|[/.?])/i;
/** Account and admin sections. Below the top level, the same words often name a page of documentation. */
const PRIVATE_SECTION_NAME =
  /^(?:admin(?:istra\w+|[-_]\w+)?|back-?office|dashboard|accounts?|my(?:[-_]?(?:account|page))?|me|profile|settings|billing|private|protected|authenticated|internal|register|o?auth|verify|invite|unsubscribe|checkout|cart|orders|onboarding|studio|panel|portal|console)$/i;
/** A locale, a parameter such as a tenant's name, or the prefix of an application. */
const SECTION_PREFIX = /^(?:[a-z]{2}(?:[-_][a-z]{2,4})?|[:~].*|app|users?)$/i;

/** Whether `url` is a sign-in, account or admin page, judging by its path and the route groups of its source file. */
export function isPrivatePage({ config, directory }: Site, url: string, route?: Route): boolean {
  const segments = url
    .slice(config.basePath?.length)
    .replace(/[.?].*/, "")
    .split("/")
    .slice(1);
  const sectionIndex = segments.findIndex((segment) => !SECTION_PREFIX.test(segment));
  const routeGroups = route?.source.path.slice(directory.path.length).match(/(?<=\/\()[^/]+(?=\)\/)/g) ?? [];
  return (
    SIGN_IN_SEGMENT.test(url) ||
    [...segments.slice(0, sectionIndex < 0 ? undefined : sectionIndex + 1), ...routeGroups].some((name) =>
      PRIVATE_SECTION_NAME.test(name),
    )
  );
}
