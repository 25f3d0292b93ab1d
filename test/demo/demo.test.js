import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cli, project, ROOT, start } from "../support/cli.js";

test("catches the regression from a bare copy of dist/, and leaves nothing behind", async () => {
  const [home, cwd, temp] = [join(project(), "odd ${name}"), project(), project()];
  for (const part of ["dist", "package.json"]) cpSync(join(ROOT, part), join(home, part), { recursive: true });
  const env = { PATH: "", TMPDIR: temp, TEMP: temp };
  const { status, stdout, stderr } = await start(join(home, "dist/cli.js"), ["demo"], { cwd, env }).finished;

  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  expect(stdout).toMatch(/Release 1\.0\.0 passes.*`list_projects` grew.*Failed: .*The regression was caught/s);
  expect([...readdirSync(cwd), ...readdirSync(temp)]).toEqual([]);
});

test("with another format, stdout holds the report alone", async () => {
  const cwd = project();
  const { status, stdout } = await cli(["demo", "--format", "json", "--out", "out"], { cwd });
  const { verdict, findings, canaries } = JSON.parse(stdout);

  expect([status, verdict]).toEqual([0, "fail"]);
  const failing = findings.filter(({ fails }) => fails).map(({ kind }) => kind);
  expect(new Set(failing)).toEqual(new Set(["growth", "marker-lost", "overflow"]));
  expect(canaries[0].calls[0].hosts.codex).toMatchObject({ action: "truncated", marker: "lost" });
  expect(readdirSync(join(cwd, "out")).sort()).toEqual(["junit.xml", "report.html", "report.json", "report.md"]);
});
