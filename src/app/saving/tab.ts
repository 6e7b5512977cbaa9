// Which level this tab has open, so that each of two tabs reloads its own. Without storage, the latest level serves.
const KEY = 'sandtable.level';

export function rememberInTab(id: string): void {
  try {
    sessionStorage.setItem(KEY, id);
  } catch {
    return;
  }
}

export function rememberedInTab(): string | null {
  try {
    return sessionStorage.getItem(KEY);
  } catch {
    return null;
  }
}
