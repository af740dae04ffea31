import { isJsonObject, type Json, type JsonObject } from '@opgate/contracts';
import { addFaults, fault, NO_FAULTS, type Faults } from './faults';
import { remember } from '../remember';

export interface FileArgument {
  base64: string;
  filename?: string | null;
  content_type?: string | null;
}

export const FILE_WORDS = 'a file, as {"base64", "filename", "content_type"}';

const FIELDS = ['base64', 'filename', 'content_type'];
const BASE64 = /^[\w+/\r\n-]*(?:={1,2}\s*)?$/;
const MEDIA_TYPE = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+(?: *;[ -~]*)?$/;

export function isFile(value: Json): value is JsonObject & FileArgument {
  return isJsonObject(value) && 'base64' in value && fileFaults(value).length === 0;
}

export function fileBytes(file: FileArgument): Buffer {
  return Buffer.from(file.base64, 'base64');
}

const faultsByFile = new WeakMap<JsonObject, Faults>();

/** Several steps ask, and reading megabytes of base64 once is enough. */
export function fileFaults(file: JsonObject): Faults {
  return remember(faultsByFile, file, () => findFaults(file));
}

function findFaults(file: JsonObject): Faults {
  const { base64, filename = null, content_type: type = null } = file;
  let faults = NO_FAULTS;
  // Node's decoder skips what is not base64, which would upload other bytes than were meant.
  if (typeof base64 !== 'string' || !BASE64.test(base64)) {
    faults = addFaults(faults, fault("must be the file's bytes in base64"), 'base64');
  }
  if (filename !== null && typeof filename !== 'string') {
    faults = addFaults(faults, fault('must be a string'), 'filename');
  }
  if (type !== null && (typeof type !== 'string' || !MEDIA_TYPE.test(type))) {
    faults = addFaults(faults, fault('must be a media type, such as image/png'), 'content_type');
  }
  for (const name of Object.keys(file).filter((key) => !FIELDS.includes(key))) {
    faults = addFaults(faults, fault('is not a field of a file', FIELDS), name);
  }
  return faults;
}
