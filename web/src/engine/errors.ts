import type { Diagnostic } from "#engine";

/** The engine throws a diagnostic when it refuses. Anything else is a fault of ours, and is thrown on. */
export function diagnosticOf(thrown: unknown): Diagnostic {
  if (thrown instanceof Error) throw thrown;
  return thrown as Diagnostic;
}
