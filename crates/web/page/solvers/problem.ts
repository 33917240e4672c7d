/** A part of a message: some text, or the name of a field. */
export type Part = { text: string } | { field: string };

/** Input that cannot be used, or work that is too big for a browser. Its fields have their names in the address. */
export class Problem extends Error {
  private readonly parts: Part[];

  constructor(
    message: string | Part[],
    /** The command that would do the work. */
    readonly command?: string,
  ) {
    super();
    this.parts = typeof message === "string" ? [{ text: message }] : message;
    this.message = this.spell((name) => name);
  }

  static of(field: string, cause: string, command?: string): Problem {
    return new Problem([{ field }, { text: `: ${cause}` }], command);
  }

  get fields(): string[] {
    return this.parts.flatMap((part) => ("field" in part ? part.field : []));
  }

  spell(spelling: (field: string, place: number) => string): string {
    return this.parts.map((part, place) => ("field" in part ? spelling(part.field, place) : part.text)).join("");
  }
}
