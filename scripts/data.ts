// Writes the tables that the manual's examples read.
import { writeTables } from './tables'

const FOLDER = 'out/data'
console.log(`Wrote ${writeTables(FOLDER).join(', ')} to ${FOLDER}.`)
