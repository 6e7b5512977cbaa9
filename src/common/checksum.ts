export { crc32 } from '#zlib';
