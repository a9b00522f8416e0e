// npm runs this when it installs the repository from git, and then keeps only dist/.
import { execSync } from 'node:child_process'
import { bundleCommand } from './bundle'

execSync('tsx scripts/compile.ts', { cwd: 'packages/kernels', stdio: 'inherit' })
bundleCommand('dist')
