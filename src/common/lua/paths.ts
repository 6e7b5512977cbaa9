// Paths as the engine's virtual file system reads them.

/** In lower case, with forward slashes and without dots. It cannot lead out of the game: a .. too many is dropped. */
export function gamePath(path: string): string {
  const parts: string[] = [];
  for (const part of path.toLowerCase().split(/[\\/]/)) {
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** With * for any run of characters and ? for one. It never backtracks further than the last star. */
function matchesGlob(name: string, glob: string): boolean {
  let starAt = -1;
  let nameAtStar = 0;
  let globAt = 0;
  for (let nameAt = 0; nameAt < name.length;) {
    if (glob[globAt] === '*') {
      starAt = globAt++;
      nameAtStar = nameAt;
    } else if (glob[globAt] === '?' || glob[globAt] === name[nameAt]) {
      globAt++;
      nameAt++;
    } else if (starAt < 0) return false;
    else {
      globAt = starAt + 1;
      nameAt = ++nameAtStar;
    }
  }
  return /^\**$/.test(glob.slice(globAt));
}

/** What VFS.DirList or VFS.SubDirs gives. `paths` are as `gamePath` writes them. A folder ends in a slash. */
export function listFolder(paths: Iterable<string>, folder: string, glob: string, kind: 'files' | 'folders'): string[] {
  const prefix = gamePath(folder).replace(/.$/, '$&/');
  const found = new Set<string>();
  for (const path of paths) {
    if (!path.startsWith(prefix)) continue;
    const [name = '', inside] = path.slice(prefix.length).split('/');
    const isFolder = inside !== undefined;
    if (isFolder === (kind === 'folders') && matchesGlob(name, glob.toLowerCase()))
      found.add(`${prefix}${name}${isFolder ? '/' : ''}`);
  }
  return [...found].sort();
}
