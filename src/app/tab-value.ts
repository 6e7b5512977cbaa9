/** A text that one tab keeps over a reload. Where the browser forbids storage, it stays unset. */
export interface TabValue {
  get(): string | null;
  set(text: string): void;
  clear(): void;
}

function tryStorage<Result>(use: (storage: Storage) => Result): Result | null {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export function tabValue(key: string): TabValue {
  return {
    get: () => tryStorage((storage) => storage.getItem(key)),
    set: (text) => void tryStorage((storage) => storage.setItem(key, text)),
    clear: () => void tryStorage((storage) => storage.removeItem(key)),
  };
}
