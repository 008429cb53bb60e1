import type { Finding } from '../model/finding';
import { bodyArgument } from './body/argument';
import { bodyCommandNotAllowed } from './body/command-not-allowed';
import { bodyCut } from './body/cut';
import { bodyExampleCommand } from './body/example-command';
import { bodyUnexpanded } from './body/unexpanded';
import { commandInvalid } from './command/invalid';
import { configInvalid } from './config/invalid';
import { dshConfig } from './dsh/config';
import { dshPersonaDiscipline } from './dsh/persona-discipline';
import { fileEncoding } from './file/encoding';
import { fileHiddenText } from './file/hidden-text';
import { fileLimit } from './file/limit';
import { fileLinkAsText } from './file/link-as-text';
import { fileStaleCopy } from './file/stale-copy';
import { fileSecondFrontmatter } from './file/second-frontmatter';
import { harnessConfig } from './harness/config';
import { harnessUpgrade } from './harness/upgrade';
import { instructionsBlocked } from './instructions/blocked';
import { instructionsBudget } from './instructions/budget';
import { instructionsDrifted } from './instructions/drifted';
import { instructionsImport } from './instructions/import';
import { instructionsNearBudget } from './instructions/near-budget';
import { instructionsOverridden } from './instructions/overridden';
import { instructionsPartialReach } from './instructions/partial-reach';
import { instructionsRepeated } from './instructions/repeated';
import { instructionsStripped } from './instructions/stripped';
import { instructionsUnseen } from './instructions/unseen';
import { pluginInstructions } from './plugin/instructions';
import { pluginManifest } from './plugin/manifest';
import { pluginOutside } from './plugin/outside';
import { promptBudget } from './prompt/budget';
import { promptCache } from './prompt/cache';
import { promptInvalid } from './prompt/invalid';
import { promptTool } from './prompt/tool';
import { referenceCode } from './reference/code';
import { referenceDependency } from './reference/dependency';
import { referenceMachine } from './reference/machine';
import { referenceName } from './reference/name';
import { referencePath } from './reference/path';
import { referenceScript } from './reference/script';
import { referenceTool } from './reference/tool';
import { referenceVersion } from './reference/version';
import type { Rule } from './rule';
import { scopeKey } from './scope/key';
import { scopeNoMatch } from './scope/no-match';
import { sectionComplete } from './section/complete';
import { sectionOverridden } from './section/overridden';
import { skillBrokenLink } from './skill/broken-link';
import { skillCases } from './skill/cases';
import { skillCatalogBudget } from './skill/catalog-budget';
import { skillCompeting } from './skill/competing';
import { skillDescriptionComment } from './skill/description-comment';
import { skillDescriptionLength } from './skill/description-length';
import { skillDescriptionMissing } from './skill/description-missing';
import { skillField } from './skill/field';
import { skillFrontmatter } from './skill/frontmatter';
import { skillLocation } from './skill/location';
import { skillNameFolder } from './skill/name-folder';
import { skillNameFormat } from './skill/name-format';
import { skillNameMissing } from './skill/name-missing';
import { skillShadowed } from './skill/shadowed';
import { skillTriggerFirst } from './skill/trigger-first';
import { skillTriggerMissing } from './skill/trigger-missing';
import { skillYaml } from './skill/yaml';
import { subagentFrontmatter } from './subagent/frontmatter';
import { templateLeftover } from './template/leftover';
import { templateMalformed } from './template/malformed';
import { templateNearMiss } from './template/near-miss';
import { templateOffer } from './template/offer';
import { templateUndefined } from './template/undefined';
import { templateUnfilled } from './template/unfilled';
import { templateUnused } from './template/unused';

/** In the order of the docs. */
export const RULES: readonly Rule[] = [
  skillFrontmatter,
  skillYaml,
  skillNameMissing,
  skillNameFormat,
  skillNameFolder,
  skillDescriptionMissing,
  skillDescriptionLength,
  skillDescriptionComment,
  skillTriggerFirst,
  skillTriggerMissing,
  skillField,
  skillLocation,
  skillShadowed,
  skillCatalogBudget,
  skillBrokenLink,
  skillCompeting,
  skillCases,
  bodyArgument,
  bodyExampleCommand,
  bodyCommandNotAllowed,
  bodyUnexpanded,
  bodyCut,
  subagentFrontmatter,
  commandInvalid,
  scopeKey,
  scopeNoMatch,
  pluginManifest,
  pluginInstructions,
  pluginOutside,
  referencePath,
  referenceScript,
  referenceName,
  referenceCode,
  referenceDependency,
  referenceVersion,
  referenceTool,
  referenceMachine,
  instructionsBudget,
  instructionsNearBudget,
  instructionsOverridden,
  instructionsUnseen,
  instructionsPartialReach,
  instructionsImport,
  instructionsStripped,
  instructionsBlocked,
  instructionsRepeated,
  instructionsDrifted,
  fileLinkAsText,
  fileStaleCopy,
  fileSecondFrontmatter,
  fileEncoding,
  fileHiddenText,
  fileLimit,
  templateUndefined,
  templateUnused,
  templateNearMiss,
  templateMalformed,
  templateLeftover,
  templateUnfilled,
  templateOffer,
  promptInvalid,
  promptBudget,
  promptCache,
  promptTool,
  sectionOverridden,
  sectionComplete,
  dshConfig,
  dshPersonaDiscipline,
  harnessConfig,
  harnessUpgrade,
  configInvalid,
];

const ADVICE = new Set(RULES.flatMap(({ id, isAdvice }) => (isAdvice ? id : [])));

export function isAdvice({ rule }: Finding): boolean {
  return ADVICE.has(rule);
}
