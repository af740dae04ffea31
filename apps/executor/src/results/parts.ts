import type { Attachment, Json } from '@opgate/contracts';
import { cut, MAX_POINTER_BYTES, type Cut, type Slice } from './cut';

export const MAX_RESULT_BYTES = 48 * 1024;
/** Base64 characters in one result: 6 MB of file. A multiple of 4, so each part decodes alone. */
export const MAX_ATTACHMENT_LENGTH = 8 * 1024 * 1024;

/** Kept free for the fields that describe a cut: two pointers, a continuation and a warning. */
const CUT_FIELDS_BYTES = 2 * MAX_POINTER_BYTES + 1024;
const MIN_DATA_BYTES = 8 * 1024;

/** One result's share of an answer. */
export interface Part {
  /** JSON text. */
  data: string;
  attachment?: Attachment;
  /** The pointer at which the part before this one was cut. */
  continuesAt?: string;
  /** Absent on the last part. */
  omitted?: Partial<Cut> & { bytes: number; parts: number };
  warning?: string;
}

/** Cuts data into parts that each fit a result whose other fields take `envelopeBytes`. */
export function partsOfData(data: Json, envelopeBytes: number): Part[] {
  const limit = Math.max(MAX_RESULT_BYTES - CUT_FIELDS_BYTES - envelopeBytes, MIN_DATA_BYTES);
  const slices = cut(data, limit);
  if (slices) return describe(slices);
  const warning = 'The answer has no place to cut it, so data holds its JSON text, in parts.';
  return partsOfData(JSON.stringify(data), envelopeBytes).map((part) => ({ ...part, warning }));
}

function describe(slices: Slice[]): Part[] {
  let bytes = slices.reduce((sum, slice) => sum + slice.bytes, 0);
  return slices.map((slice, index) => {
    bytes -= slice.bytes;
    return {
      data: slice.json,
      continuesAt: slices[index - 1]?.cut?.pointer,
      omitted: slice.cut && { ...slice.cut, bytes, parts: slices.length - index - 1 },
    };
  });
}

export function base64Of(attachment: Attachment): string {
  return attachment.type === 'resource' ? attachment.resource.blob : attachment.data;
}

/** A piece of an image is no image, so each part of any file is a plain resource. */
export function partsOfFile(data: string, base64: string, requestId: string): Part[] {
  const count = Math.ceil(base64.length / MAX_ATTACHMENT_LENGTH);
  return Array.from({ length: count }, (_, index) => {
    const end = (index + 1) * MAX_ATTACHMENT_LENGTH;
    const resource = {
      uri: `opgate://files/${requestId}/${index + 1}`,
      mimeType: 'application/octet-stream',
      blob: base64.slice(end - MAX_ATTACHMENT_LENGTH, end),
    };
    const parts = count - index - 1;
    const bytes = Buffer.byteLength(base64.slice(end), 'base64');
    return {
      data,
      attachment: { type: 'resource', resource },
      omitted: parts > 0 ? { bytes, parts } : undefined,
    };
  });
}
