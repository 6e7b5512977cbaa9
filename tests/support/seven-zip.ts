import createSevenZip from '7z-wasm';

/** A 7z archive of contents by path. `switches` are 7-Zip's own, such as -ms=off. */
export async function sevenZipOf(
  contents: Record<string, string | Uint8Array>,
  ...switches: string[]
): Promise<Uint8Array> {
  const sevenZip = await createSevenZip({ print: () => undefined });
  for (const [path, content] of Object.entries(contents)) {
    sevenZip.FS.mkdirTree(`/in/${path.replace(/[^/]*$/, '')}`);
    sevenZip.FS.writeFile(`/in/${path}`, content);
  }
  sevenZip.FS.chdir('/in');
  sevenZip.callMain(['a', '-t7z', ...switches, '/out.7z', '.']);
  return sevenZip.FS.readFile('/out.7z');
}
