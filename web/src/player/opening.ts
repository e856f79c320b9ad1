// The files that the player drops or picks.

import { LevelSet } from "#engine";
import type { App } from "./app";
import { holdsBackup, importProgress } from "./backups";
import { closeDialogs } from "./dialogs/dialog";
import { askPassphrase } from "./dialogs/passphrase";
import { showProblems } from "./dialogs/problems";
import { bytesOf } from "./files";
import { addSkin, storeSet } from "./kept-files";
import { imageSize } from "./skins";

export async function openFiles(app: App, files: File[]): Promise<void> {
  closeDialogs();
  for (const file of files) {
    if (await holdsBackup(file)) await importProgress(app, [file]);
    else await openFile(app, file);
  }
  if (!document.querySelector("dialog")) app.focus();
}

async function openFile(app: App, file: File): Promise<void> {
  const bytes = await bytesOf(app, file);
  if (!bytes) return;
  if (imageSize(bytes)) {
    const skin = { kind: "skin", name: file.name, bytes } as const;
    if (!(await addSkin(app, skin))) return;
    await app.storage.files.put(skin);
    app.settings.set("skin", file.name);
    app.applySettings();
    return;
  }
  const set = new LevelSet(file.name, bytes);
  const readable = set.isLocked ? await askPassphrase(app, set) : set;
  if (readable) await keepAndOpen(app, readable);
}

export async function keepAndOpen(app: App, set: LevelSet): Promise<boolean> {
  return openAndReport(app, await storeSet(app, set));
}

/** Plays a new set if any of it can be played, and shows its problems. */
export async function openAndReport(app: App, ...where: Parameters<App["open"]>): Promise<boolean> {
  if (!(await app.open(...where))) return false;
  const [set] = where;
  const problems = set.problems();
  const show = (): void => showProblems(app, set);
  if (problems.some(([problem]) => problem.isError)) {
    show();
  } else if (problems.length > 0) {
    const text = app.words.say("problems.warnings", { count: problems.length });
    app.tell(text, "strong", [app.words.say("problems.show"), show]);
  }
  return true;
}
