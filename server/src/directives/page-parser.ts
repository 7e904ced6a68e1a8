import type { QuoteType, Tokenizer, TokenizerCallbacks } from "htmlparser2";
import { createTrimmedToken, type Token } from "../robots/syntax/text.ts";
import { parseMetaRules } from "./meta-content.ts";
import { isRobotsMetaName, suggestRobotsMetaName } from "./meta-name.ts";
import { hasRobotsMeta } from "./meta-pattern.ts";
import { type Attribute, createEmptyPage, type HtmlPage, type RobotsTag } from "./page.ts";
import { MASK, type MaskedPage, maskTemplates } from "./page-template.ts";

/** Any unknown element ends the head too, but in a source file it is a component that renders to something else. */
const ENDS_HEAD = /^(?:body|div|span|p|a|img|iframe|svg|h[1-6]|br|input|form|header|nav|main|section|center)$/;
const FRAMEWORK_ATTRIBUTE = /^(?:[:@*[(#{\0]|v-|x-|ng-|th:|asp-|runat$)/i;
/** Single-brace and Razor expressions, build-time placeholders, and a quote that is not closed yet. */
const NOT_PLAIN = /[\0{}<>@$%[]|__|&#?\w+;/;
/** Maximum number of characters read from the start of a `<meta` tag. */
const MAX_TAG_LENGTH = 16_384;

/** Never throws. Stops after the last robots tag, which is nearly always in the head. */
export type PageParser = (text: string) => HtmlPage;

let pageParser: PageParser | undefined;

export async function loadPageParser(): Promise<PageParser> {
  if (pageParser) return pageParser;
  const { Tokenizer: tokenizerClass } = await import("htmlparser2");
  pageParser = (text) => parsePage(text, tokenizerClass);
  return pageParser;
}

function parsePage(text: string, tokenizerClass: typeof Tokenizer): HtmlPage {
  const lastTagOffset = findLastRobotsTagOffset(text);
  if (lastTagOffset < 0) return createEmptyPage(text);
  const textPrefix = text.slice(0, lastTagOffset + MAX_TAG_LENGTH);
  const bodyOffset = textPrefix.indexOf("<body", lastTagOffset);
  const masked = maskTemplates(textPrefix, bodyOffset < 0 ? textPrefix.length : bodyOffset);
  const { tags, ignoreLists, headEnd } = new PageReader(masked, lastTagOffset, tokenizerClass);
  const withText = (edited: string): HtmlPage => parsePage(edited, tokenizerClass);
  return { ...createEmptyPage(text), tags, ignoreLists, headEnd, withText };
}

function findLastRobotsTagOffset(text: string): number {
  const starts = Array.from(text.matchAll(/<meta/gi), (match) => match.index);
  const last = starts.findLast((start, index) => {
    const tag = text.slice(start, Math.min(starts[index + 1] ?? Infinity, start + MAX_TAG_LENGTH));
    return hasRobotsMeta(tag);
  });
  return last ?? -1;
}

/** Uses htmlparser2's tokenizer directly, because its Parser does not report attribute offsets. */
class PageReader implements TokenizerCallbacks {
  private readonly page: MaskedPage;
  private readonly lastTagOffset: number;
  readonly tags: RobotsTag[] = [];
  readonly ignoreLists: Token[] = [];
  headEnd: number | undefined;

  private readonly tokenizer: Tokenizer;
  private hasHead = false;
  private headEndToken: Token | undefined;
  private inNoscript = false;
  private templateDepth = 0;
  private branch = 0;
  private element: Token | undefined;
  private attributes: Attribute[] = [];
  private attributeName: Token | undefined;
  private decoded = "";
  private ignored: string[] = [];

  constructor(page: MaskedPage, lastTagOffset: number, tokenizerClass: typeof Tokenizer) {
    this.page = page;
    this.lastTagOffset = lastTagOffset;
    this.tokenizer = new tokenizerClass({}, this);
    this.tokenizer.write(page.text);
    this.tokenizer.end();
  }

  onopentagname(start: number, end: number): void {
    const name = this.getElementName(start, end);
    if (start - 1 > this.lastTagOffset) this.tokenizer.pause();
    this.attributes = [];
    this.element = name === "meta" && this.templateDepth === 0 ? this.createToken(start - 1, end) : undefined;
    // A template may contain several documents, one per branch.
    if (name === "head") [this.hasHead, this.headEndToken, this.headEnd] = [true, undefined, undefined];
    else if (name === "noscript") this.inNoscript = true;
    else if (name === "template") this.templateDepth++;
    else if (name === "body" || (this.hasHead && !this.inNoscript && ENDS_HEAD.test(name))) {
      this.endHead({ start: start - 1, end, text: `<${name}>` });
    }
  }

  onclosetag(start: number, end: number): void {
    const name = this.getElementName(start, end);
    if (name === "head") this.endHead({ start: start - 2, end, text: "</head>" });
    else if (name === "noscript") this.inNoscript = false;
    else if (name === "template" && this.templateDepth > 0) this.templateDepth--;
  }

  onattribname(start: number, end: number): void {
    this.attributeName = this.element && this.createToken(start, end);
    this.decoded = "";
  }

  onattribdata(start: number, end: number): void {
    if (this.element) this.decoded += this.page.text.slice(start, end);
  }

  onattribentity(codePoint: number): void {
    if (this.element) this.decoded += String.fromCodePoint(codePoint);
  }

  onattribend(_quote: QuoteType, end: number): void {
    const { attributeName: name, decoded } = this;
    if (!name) return;
    const valuePrefix = /^\s*=?\s*["']?/.exec(this.page.text.slice(name.end, end))?.[0] ?? "";
    const isQuoted = /["']$/.test(valuePrefix);
    const value = this.createToken(name.end + valuePrefix.length, isQuoted ? end - 1 : end);
    this.attributes.push({ name, value, decoded, isQuoted });
  }

  onopentagend(end: number): void {
    if (this.element) this.readMeta(this.element.start, end + 1);
    this.element = undefined;
    this.ignored = [];
  }

  onselfclosingtag(end: number): void {
    this.onopentagend(end);
  }

  onend(): void {
    this.onopentagend(this.page.text.length - 1);
  }

  oncomment(start: number, end: number, closerLength: number): void {
    const comment = this.page.text.slice(start, end - closerLength);
    const marker = /^\s*robots-lens-ignore\b:?/i.exec(comment)?.[0];
    if (!marker) return;
    // A reason may follow the codes, as in robots.txt.
    const reasonIndex = comment.indexOf(" -- ");
    const list = createTrimmedToken(
      this.page.text,
      start + marker.length,
      start + (reasonIndex < 0 ? comment.length : reasonIndex),
    );
    this.ignoreLists.push(list);
    for (const code of list.text.toLowerCase().split(/[\s,]+/)) this.ignored.push(code);
  }

  oncdata(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  ontext(): void {}
  ontextentity(): void {}

  /** A capitalised name such as `Header` is a component, not the HTML element. `Meta` renders the element itself. */
  private getElementName(start: number, end: number): string {
    const name = this.page.text.slice(start, end);
    return /^(?!Meta$)[A-Z][a-z]/.test(name) ? name : name.toLowerCase();
  }

  private createToken(start: number, end: number): Token {
    return { start, end, text: this.page.text.slice(start, end) };
  }

  private endHead(endToken: Token): void {
    if (this.headEndToken || this.templateDepth > 0) return;
    this.headEndToken = endToken;
    if (this.hasHead) this.headEnd = endToken.start;
  }

  private readMeta(start: number, end: number): void {
    const { attributes } = this;
    const findAttribute = (expectedName: string): Attribute | undefined =>
      attributes.find(({ name }) => name.text.toLowerCase() === expectedName);
    const content = findAttribute("content");
    const name = findAttribute("name") ?? findAttribute("property") ?? findAttribute("http-equiv");
    if (!name) return;
    const userAgent = suggestRobotsMetaName(name.decoded);
    if (!userAgent || name.decoded.includes(MASK)) return;

    while ((this.page.branches[this.branch] ?? Infinity) < start) this.branch++;
    const isBound = attributes.some((attribute) => FRAMEWORK_ATTRIBUTE.test(attribute.name.text));
    const isDynamic = isBound || NOT_PLAIN.test(content?.value.text ?? "");
    this.tags.push({
      start,
      end,
      name,
      userAgent,
      isRecognised: name === findAttribute("name") && isRobotsMetaName(name.decoded.trim().toLowerCase()),
      content,
      attributes,
      isDynamic,
      rules:
        content && !NOT_PLAIN.test(content.value.text) && !/[“”‘’]/.test(name.decoded)
          ? parseMetaRules(content.value)
          : [],
      branch: isBound ? -start - 1 : this.branch,
      ignoredCodes: this.ignored,
      // A slot moves the tag to where its layout renders it.
      headEndToken: findAttribute("slot") ? undefined : this.headEndToken,
    });
  }
}
