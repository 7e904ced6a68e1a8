import assert from "node:assert/strict";
import * as fc from "fast-check";
import { limits } from "../../../server/src/data/limits.ts";
import { Document, findLineAtByte } from "../../../server/src/robots/syntax/document.ts";
import { forAll } from "../../support/property.ts";
import { malformedText } from "../../support/robots-arbitraries.ts";

const createPosition = (line, character) => ({ line, character });
const position = fc.record({ line: fc.nat(8), character: fc.nat(14) });
const createSnapshot = ({ lines, bytes }) => ({ bytes, lines: lines.map(({ memo, ...line }) => line) });

/** As in LSP, a position past the end of its line or of the text is clamped to that end. */
function getOffset(text, { line, character }) {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  if (line >= lines.length) return text.length;
  return lines.slice(0, line).join("").length + Math.min(character, lines[line].replace(/\r?\n$|\r$/, "").length);
}

describe("a document", () => {
  it("keeps every character", () =>
    forAll(fc.oneof(malformedText, fc.string({ unit: "binary" })), (text) => {
      const document = Document.parse(text);
      assert.equal(document.text, text);
      assert.equal(document.bytes, Buffer.byteLength(text));
    }));

  it("equals a fresh parse after any series of edits", () =>
    forAll(fc.tuple(malformedText, fc.array(fc.tuple(position, position, malformedText))), ([first, edits]) => {
      let text = first;
      let document = Document.parse(text);
      for (const [start, end, inserted] of edits) {
        const [from, to] = [getOffset(text, start), getOffset(text, end)].sort((a, b) => a - b);
        text = text.slice(0, from) + inserted + text.slice(to);
        document = document.applyChange({ range: { start, end }, text: inserted });
        assert.deepEqual(createSnapshot(document), createSnapshot(Document.parse(text)));
      }
    }));

  it("finds and compares lines after any series of edits as a fresh parse does", () => {
    const hasField = ({ googleField }) => googleField;
    return forAll(fc.tuple(malformedText, fc.array(fc.tuple(position, position, malformedText))), ([first, edits]) => {
      let before = Document.parse(first);
      for (const [start, end, text] of edits) {
        const after = before.applyChange({ range: { start, end }, text });
        const fresh = Document.parse(after.text);
        assert.deepEqual([...after.findLines(hasField)], [...fresh.findLines(hasField)]);
        assert.deepEqual(after.countCommonLines(before), fresh.countCommonLines(before));
        before = after;
      }
    });
  });

  it("tests only the edited lines again", () => {
    const testedTexts = [];
    const recordLine = ({ text }) => void testedTexts.push(text);
    const before = Document.parse("a\nb\nc");
    const start = createPosition(1, 1);
    before.findLines(recordLine).next();
    before
      .applyChange({ range: { start, end: start }, text: "x\ny" })
      .findLines(recordLine)
      .next();
    assert.deepEqual(testedTexts, ["a", "b", "c", "bx", "y"]);
  });

  it("parses only the lines that an edit touches", () => {
    const before = Document.parse("User-agent: *\nDisallow: /a\nAllow: /a/b");
    const after = before.applyChange({
      range: { start: createPosition(1, 12), end: createPosition(1, 12) },
      text: "\nDisallow: /c",
    });
    assert.deepEqual(
      after.lines.map((line) => before.lines.indexOf(line)),
      [0, -1, -1, 2],
    );
  });

  it("applies edits at the same position in order", () => {
    const createInsertion = (newText) => ({
      range: { start: createPosition(0, 1), end: createPosition(0, 1) },
      newText,
    });
    assert.equal(Document.parse("ad").applyEdits([createInsertion("b"), createInsertion("c")]).text, "abcd");
  });

  it("applies edits past the size limit and back", () => {
    const start = createPosition(1, 0);
    const large = Document.parse("Allow: /\n").applyChange({
      range: { start, end: start },
      text: "#".repeat(limits.fileBytes),
    });
    assert.ok(large.isOverLimit);
    const small = large.applyChange({ range: { start, end: createPosition(2, 0) }, text: "" });
    assert.deepEqual(createSnapshot(small), createSnapshot(Document.parse("Allow: /\n")));
  });

  it("finds the line of a byte", () => {
    const document = Document.parse("é\nabc");
    assert.deepEqual(
      [2, 3, 6].map((limit) => findLineAtByte(document, limit)),
      [{ line: 0, kept: 2 }, { line: 1, kept: 0 }, undefined],
    );
  });
});
