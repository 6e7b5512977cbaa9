import type { NamedBytes } from '../common/bytes';
import { offerDownload } from '../ui/dom';

export const blobOf = (bytes: Uint8Array): Blob => new Blob([bytes as Uint8Array<ArrayBuffer>]);

export function downloadFile({ name, bytes }: NamedBytes): void {
  offerDownload(blobOf(bytes), name);
}
