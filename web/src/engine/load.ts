import init from "#engine";

let loading: Promise<WebAssembly.Module> | undefined;

/** Fails where WebAssembly is missing, or a content policy forbids it. */
export function loadEngine(): Promise<WebAssembly.Module> {
  return (loading ??= compile());
}

/** A page in one file keeps it in an element of its own. */
export function packedEngine(): string {
  return ENGINE || (document.getElementById("estiba-engine")?.textContent ?? "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Several times faster, where a browser has it.
  const native = Uint8Array as { fromBase64?: typeof fromBase64 };
  if (native.fromBase64) return native.fromBase64(text);
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

async function compile(): Promise<WebAssembly.Module> {
  const unpacker = new DecompressionStream("gzip");
  const writer = unpacker.writable.getWriter();
  void writer.write(fromBase64(packedEngine()));
  void writer.close();
  const module = await WebAssembly.compile(await new Response(unpacker.readable).arrayBuffer());
  await init({ module_or_path: module });
  return module;
}
