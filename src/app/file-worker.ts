import { expose } from 'comlink';
import { checkFileSize } from '../common/bytes';
import { InputError } from '../common/errors';
import { readUserFile, writeUserFile, type OpenedFile } from '../store/files';
import type { OnProgress } from '../terrain/core';

async function read(file: File, onProgress: OnProgress): Promise<OpenedFile> {
  checkFileSize(file.name, file.size);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new InputError(`${file.name}: it cannot be read. It may be a folder, or have been moved.`);
  });
  return readUserFile({ name: file.name, bytes: new Uint8Array(buffer) }, onProgress);
}

const jobs = { read, write: writeUserFile };
export type FileJobs = typeof jobs;

expose(jobs);
