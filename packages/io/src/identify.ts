import { InputError } from '@vs/core'

const READABLE = 'CSV, TSV, xlsx, JSON, Parquet, svmlight or Matrix Market'

/** Tables that no well-kept library reads, by their first bytes, and how to export them. */
const FOREIGN_TABLES: readonly (readonly [start: RegExp, name: string, advice: string])[] = [
  [
    /^<stata_dta>|^[nqrs]\p{Cc}\p{Cc}\0/u,
    'a Stata file',
    'In Stata: export delimited using table.csv',
  ],
  [/^\$FL[23]/, 'an SPSS file', 'In SPSS: File > Export > CSV Data'],
  [/^RD[XAB][23]\n/, 'an R workspace', 'In R: write.csv(get(load(file)), "table.csv")'],
  [/^X\n\0\0\0/, 'an R object', 'In R: write.csv(readRDS(file), "table.csv")'],
  [/^\0{12}\xc2\xea\x81|^HEADER RECORD\*{7}LIB/, 'a SAS file', 'In SAS: PROC EXPORT with DBMS=CSV'],
  [/^ARROW1\0/, 'an Arrow or Feather file', 'Save it as Parquet'],
  [
    /^\xd0\xcf.\xe0\xa1\xb1/,
    'an old or encrypted Office file, such as xls',
    'Save it as xlsx without a password, or as CSV',
  ],
]

const ARCHIVES = ['zip', 'bz2', 'xz', 'zst', 'lz4', '7z', 'rar', 'tar']

/** Documents that start as text. */
const DOCUMENTS: readonly (readonly [start: RegExp, name: string])[] = [
  [/^%PDF-/, 'a PDF document'],
  [/^\{\\rtf/, 'an RTF document'],
  [/^\s*<(?:[?!][\s\S]*?<)?svg[\s>]/i, 'an SVG image'],
  [
    /^\s*<(?:[?!][\s\S]*?<)?(!doctype html|html|head|body|meta|table|div|style)[\s>]/i,
    'an HTML page',
  ],
  [/^\s*<\?xml\s/, 'an XML document'],
]

/** Also below a comment or a code fence, so that the error is about JSON. */
const JSON_START = /^\s*((\/\/|```).*\r?\n\s*)?(\{\s*["}]|\[\s*[[\]{])/

const SVMLIGHT_LINE = /^\s*([^\s,;|:"]+|[\d,]*)((\s+(\d+|qid):[^\s,;|:]+)*)\s*(#.*)?$/

/** Whether the first lines are each a label and features. Only their starts are looked at. */
function isSvmlight(text: string): boolean {
  const lines = text.split(/[\r\n]+/, 200).filter((line) => !line.startsWith('#'))
  const hasFeatures = (line: string) =>
    SVMLIGHT_LINE.exec(line.replace(/^(.{200}\S*).*/, '$1'))?.[2]
  const first = lines.findIndex(hasFeatures)
  const isLabel = (line: string) => /^\s*[-+.\de]*\s*$/.test(line)
  // A title such as "Run 12:30" is not followed by more of its kind.
  const next = lines.slice(first + 1).find((line) => !isLabel(line))
  return first >= 0 && lines.slice(0, first).every(isLabel) && (!next || /\s\d+:/.test(next))
}

function refuseFile(name: string, advice = `Give a table as ${READABLE}`): never {
  throw new InputError(`This is ${name}, which cannot be read. ${advice}.`)
}

/** Refuses a file whose first bytes are those of a known binary type. */
export async function checkType(bytes: Uint8Array): Promise<void> {
  const { fileTypeFromBuffer } = await import('file-type/core')
  const type = await fileTypeFromBuffer(bytes).catch(() => undefined)
  if (!type) return
  const name = type.ext.toUpperCase()
  if (ARCHIVES.includes(type.ext)) refuseFile(`an archive (${name})`, 'Unpack it first')
  refuseFile(type.mime.startsWith('image/') ? `an image (${name})` : `a file of the type ${name}`)
}

/** The binary format that a file's first bytes announce, if any. */
export function binaryFormatOf(start: Uint8Array): 'xlsx' | 'parquet' | undefined {
  const signature = String.fromCharCode(...start.subarray(0, 32))
  const foreign = FOREIGN_TABLES.find(([pattern]) => pattern.test(signature))
  if (foreign) refuseFile(foreign[1], foreign[2])
  if (signature.startsWith('PK\x03\x04')) return 'xlsx'
  // A first column may be named PAR1. The first page's header starts with this byte.
  return signature.startsWith('PAR1\x15') ? 'parquet' : undefined
}

/** Refuses a document or a binary file, given its first bytes and those as text. */
export async function checkText(signature: Uint8Array, start: string): Promise<void> {
  const document = DOCUMENTS.find(([pattern]) => pattern.test(start.slice(0, 2000)))
  if (document) refuseFile(document[1])
  // A signature alone proves nothing: a table that starts with "BMI" is no bitmap.
  const opening = start.slice(0, 200)
  const controls = opening.match(/[^\P{Cc}\s]/gu)?.length ?? 0
  if (controls > 0) await checkType(signature)
  if (controls <= opening.length / 8) return
  throw new InputError(
    `The file is not ${READABLE}. Save it as one of those or, if it is UTF-16 without a byte-order mark, give --encoding utf-16le.`,
  )
}

/** The format of a text, by its start. */
export function textFormatOf(start: string) {
  if (/^%%MatrixMarket/i.test(start)) return 'matrix-market'
  if (JSON_START.test(start)) return 'json'
  return isSvmlight(start) ? 'svmlight' : 'csv'
}
