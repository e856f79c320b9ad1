import type { Shelf } from "./shelf";

const DEFAULTS = {
  /** Empty for the page's own choice. */
  skin: "",
  language: "",
  theme: "auto",
  keys: "arrows",
  counts: "none",
  warning: "on",
};

export type Setting = keyof typeof DEFAULTS;

export class Settings {
  constructor(private readonly shelf: Shelf) {}

  get(name: Setting): string {
    return this.shelf.get(`setting.${name}`) ?? DEFAULTS[name];
  }

  set(name: Setting, value: string): void {
    this.shelf.set(`setting.${name}`, value);
  }
}
