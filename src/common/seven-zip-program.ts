// 7-Zip itself, built for WebAssembly. Import this lazily.
import createSevenZip, { type SevenZipModuleOptions } from '7z-wasm';
import wasm from '7z-wasm/7zz.wasm?deflated';
import { asciiBytes } from './bytes';
import { inflateAtMost } from './inflate';
import { memoByIdentity } from './memo';

const MAX_WASM_BYTES = 2 ** 21;
const COMMON_SWITCHES = ['-t7z', '-p-', '-bd', '-ba', '-sccUTF-8', '-scsUTF-8'];

export interface SevenZipRequest {
  readonly command: readonly string[];
  readonly maxOutputBytes: number;
  /** The files that the command is about, if not all. */
  readonly names?: readonly string[];
}

export interface SevenZipOutcome {
  readonly output: Uint8Array;
  /** What 7-Zip said, if it failed. */
  readonly failure: string | undefined;
}

export type RunSevenZip = (request: SevenZipRequest) => Promise<SevenZipOutcome>;

function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(inflateAtMost(asciiBytes(atob(wasm)), MAX_WASM_BYTES) as Uint8Array<ArrayBuffer>);
}

const compileOnce = memoByIdentity((make: typeof compile) => make());

/** Each run gets a fresh instance, since 7-Zip is a program that expects to run once. */
export async function sevenZipOn(archive: Uint8Array): Promise<RunSevenZip> {
  const compiled = await compileOnce(compile);
  function instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void {
    void WebAssembly.instantiate(compiled, imports).then(receive);
  }
  return async ({ command, maxOutputBytes, names = [] }) => {
    const complaints: string[] = [];
    const options = { instantiateWasm, stdin: () => null, printErr: (line: string) => complaints.push(line) };
    const sevenZip = await createSevenZip(options as unknown as SevenZipModuleOptions);
    sevenZip.FS.createDataFile('/', 'archive', archive, true, false, true);
    sevenZip.FS.writeFile('/names', names.map((name) => `"${name}"\n`).join(''));
    const commandLine = [...command, ...(names.length > 0 ? ['-i@/names'] : []), ...COMMON_SWITCHES, '/archive'];

    // Emscripten would hand over the standard output a byte at a time.
    const output = new Uint8Array(maxOutputBytes);
    let outputBytes = 0;
    const standardOutput = (sevenZip.FS as unknown as { getStream(descriptor: number): object }).getStream(1);
    function write(_stream: unknown, heap: Int8Array, start: number, count: number): number {
      if (outputBytes + count > maxOutputBytes) throw new RangeError('it holds more than it lists');
      output.set(new Uint8Array(heap.buffer, start, count), outputBytes);
      outputBytes += count;
      return count;
    }
    Object.assign(standardOutput, { stream_ops: { write } });

    // In Node, Emscripten makes 7-Zip's exit code that of our own process.
    const { process: host = {} } = globalThis as { process?: { exitCode?: unknown } };
    const { exitCode } = host;
    let status: unknown;
    try {
      status = (sevenZip.callMain as (values: string[]) => number)(commandLine);
    } catch (error) {
      status = error;
    } finally {
      host.exitCode = exitCode;
    }
    return { output: output.subarray(0, outputBytes), failure: status === 0 ? undefined : complaints.join(' ') };
  };
}
