import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { button, editor, field, menu, paste, root, shows, start } from "./support.js";

const open = await start({ webgpu: false });
const course = readFileSync(join(root, "static/lessons/index.txt"), "utf8").trim().split("\n");

async function check(page, verdict) {
  await button(page, "Check").click();
  await shows(page.getByRole("region", { name: "Exercise" }).getByRole("status"), verdict);
}

const student = await open();
for (const [name, title] of course.map((line) => line.split(": "))) {
  test(`the lesson “${title}” shows its states, fails at its start and passes when solved`, async () => {
    await menu(student, "Lessons").selectOption(name);
    await student.getByRole("heading", { name: title }).waitFor();
    for (const demo of await student.locator(".reading > .demo").all()) {
      await demo.click();
      await student
        .locator(".state, .results [role=status], .frame svg, .pane:not(.source, .stale) .cm-line")
        .first()
        .waitFor();
      assert.deepEqual(await student.locator("[role=alert], .problems .error").allTextContents(), []);
    }
    await button(student, "Start the exercise").click();
    await check(student, "Not yet.");
    await button(student, "Show a solution").click();
    await check(student, "Solved.");
  });
}

test("a student's own answer is checked, and outlives a reload and a look at a demonstration", async () => {
  const page = await open();
  await menu(page, "Lessons").selectOption("threads");
  await button(page, "Start the exercise").click();
  const answer = (guard) =>
    `__global__ void twice(int n, int *x) { int i = blockIdx.x * 32 + threadIdx.x; ${guard} x[i] *= 2; }`;
  await paste(page, answer(""));
  await check(page, "Not yet.");
  await shows(page.getByRole("list", { name: "Goals" }), "`x[100]`, but it has 100 elements");
  await paste(page, answer("if (i < n)"));
  await page.reload();
  await button(page, "Run 4 blocks of 4 threads").click();
  await button(page, "Back to my text").click();
  await check(page, "Solved.");
});

test("a teacher writes an exercise, tests it and shares it, and its text stays text", async () => {
  const page = await open();
  await paste(page, "__global__ void ones(int *x) { x[blockIdx.x * 128 + threadIdx.x] = 1; }");
  await menu(page, "Lessons").selectOption("Write an exercise…");
  await button(page, "Test the exercise").click();
  await shows(page.getByRole("status"), "The start already passes. The solution passes.");
  const hostile = "<img src=x onerror=alert(1)> [go](javascript:alert(1)) ![](https://example.org/x.png)";
  const draft = await field(page, "The lesson's Markdown").inputValue();
  await field(page, "The lesson's Markdown").fill(draft.replace("run: ir", "run: fast"));
  await shows(page.getByRole("alert"), /Line \d+ of the lesson: `run` cannot be `fast`/);
  const text = draft
    .replace("= 1;", "= 0;")
    .replace("Say here", hostile)
    .replace("same results", `same results # ${hostile}`);
  await field(page, "The lesson's Markdown").fill(text.replace("run: ir", `label: ${hostile}`));
  await button(page, "Test the exercise").click();
  await shows(page.getByRole("status"), "The start fails, as it should. The solution passes.");
  await button(page, "Link for students").click();

  const pupil = await open(new URL(await field(page, "Link").inputValue()).hash);
  await shows(editor(pupil, "Source"), "= 0;");
  await shows(pupil.locator(".prose"), "<img src=x onerror=alert(1)> go");
  await check(pupil, "Not yet.");
  assert.equal(await pupil.locator(".lesson :is(img, a, script)").count(), 0);
  await paste(pupil, "__global__ void ones(int *x) { x[blockIdx.x * 128 + threadIdx.x]++; }");
  await check(pupil, "Solved.");
});
