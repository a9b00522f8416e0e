// pnpm runs this in a package's folder before it packs or publishes that package.
import { basename } from 'node:path'
import { stage } from './stage'
import { readPackage } from './workspace'

stage(readPackage(`packages/${basename(process.cwd())}`))
