// One file of a solid 7z archive can take many seconds to unpack, so 7-Zip runs as a job.
import { memoByIdentity } from '../../common/memo';
import type { RunSevenZip, SevenZipRequest } from '../../common/seven-zip-program';
import { defineJob, type RunJob } from '../jobs';

const sevenZipOnBlob = memoByIdentity(async (archive: Blob) => {
  const { sevenZipOn } = await import('../../common/seven-zip-program');
  return sevenZipOn(new Uint8Array(await archive.arrayBuffer()));
});

export const RUN_SEVEN_ZIP = defineJob({
  id: 'archive.sevenZip',
  keepsFirstArgument: true,
  run: async (_, archive: Blob, request: SevenZipRequest) => (await sevenZipOnBlob(archive))(request),
  transfers: ({ output }) => [output.buffer],
});

export function sevenZipAsJob(runJob: RunJob, path: string, blob: () => Promise<Blob>): RunSevenZip {
  let archive: Blob | undefined;
  return async (request) => {
    archive ??= await blob();
    return runJob(`Unpacking ${path}`, RUN_SEVEN_ZIP, [archive, request]);
  };
}
