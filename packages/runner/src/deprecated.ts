// Names of release 1 that have moved. Aliases, as a bundled re-export would lose its tag.
import * as gateway from "@tallyproof/gateway";
import * as patchTasks from "@tallyproof/patch-tasks";
import * as patchTasksImport from "@tallyproof/patch-tasks/import";
import * as sandbox from "@tallyproof/sandbox";
import * as sandboxAdapter from "@tallyproof/sandbox/adapter";
import * as sandboxInternal from "@tallyproof/sandbox/internal";

/** @deprecated Import it from `@tallyproof/gateway`. */
export const DEFAULT_MODEL = gateway.DEFAULT_MODEL;
/** @deprecated Import it from `@tallyproof/gateway`. */
export type EmbeddingOptions = gateway.EmbeddingOptions;
/** @deprecated Import it from `@tallyproof/gateway`. */
export type Gateway = gateway.Gateway;
/** @deprecated Import it from `@tallyproof/gateway`. */
export type GatewayOptions = gateway.GatewayOptions;
/** @deprecated Import it from `@tallyproof/gateway`. */
export type GatewayRecord = gateway.GatewayRecord;
/** @deprecated Import it from `@tallyproof/gateway`. */
export type ModelBudget = gateway.ModelBudget;
/** @deprecated Import it from `@tallyproof/gateway`. */
export type ModelPrices = gateway.ModelPrices;
/** @deprecated Import it from `@tallyproof/gateway`. */
export const checkUpstream = gateway.checkUpstream;
/** @deprecated Import it from `@tallyproof/gateway`. */
export const startGateway = gateway.startGateway;

/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type AgentEntry = patchTasks.AgentEntry;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type AgentEvaluation = patchTasks.AgentEvaluation;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type AgentOptions = patchTasks.AgentOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type CheckOptions = patchTasks.CheckOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type EvaluationOptions = patchTasks.EvaluationOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type GradedPatches = patchTasks.GradedPatches;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type JobOptions = patchTasks.JobOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type JobProgress = patchTasks.JobProgress;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type JournalEntry = patchTasks.JournalEntry;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type MinerView = patchTasks.MinerView;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type PatchTask = patchTasks.PatchTask;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type PoolOptions = patchTasks.PoolOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type ProblemJournal = patchTasks.ProblemJournal;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type ProblemResult = patchTasks.ProblemResult;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type Spending = patchTasks.Spending;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type StagedResult = patchTasks.StagedResult;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type StagesOptions = patchTasks.StagesOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type StagesRun = patchTasks.StagesRun;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type TaskCheck = patchTasks.TaskCheck;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type TaskChecks = patchTasks.TaskChecks;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type TaskOptions = patchTasks.TaskOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type TaskSettings = patchTasks.TaskSettings;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export type UndoneChange = patchTasks.UndoneChange;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const agentEntry = patchTasks.agentEntry;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const checkTasks = patchTasks.checkTasks;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const defaultProtectedPaths = patchTasks.defaultProtectedPaths;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const evaluateAgent = patchTasks.evaluateAgent;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const folderJournal = patchTasks.folderJournal;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const gradePatch = patchTasks.gradePatch;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const gradePatches = patchTasks.gradePatches;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const journalEntryFormat = patchTasks.journalEntryFormat;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const loadTasks = patchTasks.loadTasks;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const minerView = patchTasks.minerView;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const minerViewFormat = patchTasks.minerViewFormat;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const runProblem = patchTasks.runProblem;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const runStages = patchTasks.runStages;
/** @deprecated Import it from `@tallyproof/patch-tasks`. */
export const taskFromFiles = patchTasks.taskFromFiles;

/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export type CommitOptions = patchTasksImport.CommitOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export type ImportedTasks = patchTasksImport.ImportedTasks;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export type LeftOut = patchTasksImport.LeftOut;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export type PolyglotOptions = patchTasksImport.PolyglotOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export type SweBenchOptions = patchTasksImport.SweBenchOptions;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export const importCommit = patchTasksImport.importCommit;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export const importPolyglot = patchTasksImport.importPolyglot;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export const importSweBench = patchTasksImport.importSweBench;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export const parsePredictions = patchTasksImport.parsePredictions;
/** @deprecated Import it from `@tallyproof/patch-tasks/import`. */
export const writeTasks = patchTasksImport.writeTasks;

/** @deprecated Import it from `@tallyproof/sandbox`. */
export type BuildOptions = sandbox.BuildOptions;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type BuildResult = sandbox.BuildResult;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type CommandOptions = sandbox.CommandOptions;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type CommandResult = sandbox.CommandResult;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export const DEFAULT_LIMITS = sandbox.DEFAULT_LIMITS;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type Environment = sandbox.Environment;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type ExecOptions = sandbox.ExecOptions;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type LaunchOptions = sandbox.LaunchOptions;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type Listeners = sandbox.Listeners;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type RunOptions = sandbox.RunOptions;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type Sandbox = sandbox.Sandbox;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SandboxImage = sandbox.SandboxImage;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SandboxLimits = sandbox.SandboxLimits;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type Service = sandbox.Service;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SkipReason = sandbox.SkipReason;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SkippedPath = sandbox.SkippedPath;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SubmissionLimits = sandbox.SubmissionLimits;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SubmissionManifest = sandbox.SubmissionManifest;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type SubmissionSource = sandbox.SubmissionSource;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type Workspace = sandbox.Workspace;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export type WorkspaceOptions = sandbox.WorkspaceOptions;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export const hashSourceFiles = sandbox.hashSourceFiles;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export const localSandbox = sandbox.localSandbox;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export const readSubmission = sandbox.readSubmission;
/** @deprecated Import it from `@tallyproof/sandbox`. */
export const submissionManifestFormat = sandbox.submissionManifestFormat;

/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const DEFAULT_USER = sandboxAdapter.DEFAULT_USER;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type Dockerfile = sandboxAdapter.Dockerfile;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type DockerfileInstruction = sandboxAdapter.DockerfileInstruction;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type ProcessExit = sandboxAdapter.ProcessExit;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type SandboxCheck = sandboxAdapter.SandboxCheck;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type SandboxConformance = sandboxAdapter.SandboxConformance;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type SandboxConformanceOptions = sandboxAdapter.SandboxConformanceOptions;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type SandboxFaultCode = sandboxAdapter.SandboxFaultCode;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type SandboxProcess = sandboxAdapter.SandboxProcess;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type ServiceParts = sandboxAdapter.ServiceParts;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export type Supervision = sandboxAdapter.Supervision;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const checkSourceFiles = sandboxAdapter.checkSourceFiles;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const checkSourcePath = sandboxAdapter.checkSourcePath;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const copyBudget = sandboxAdapter.copyBudget;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const insidePath = sandboxAdapter.insidePath;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const neverStarted = sandboxAdapter.neverStarted;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const parseDockerfile = sandboxAdapter.parseDockerfile;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const parseListeners = sandboxAdapter.parseListeners;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const resolveEnvironment = sandboxAdapter.resolveEnvironment;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const resolveLimits = sandboxAdapter.resolveLimits;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const resolveTimeout = sandboxAdapter.resolveTimeout;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const sandboxClosed = sandboxAdapter.sandboxClosed;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const sandboxConformance = sandboxAdapter.sandboxConformance;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const sandboxFault = sandboxAdapter.sandboxFault;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const superviseCommand = sandboxAdapter.superviseCommand;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const superviseService = sandboxAdapter.superviseService;
/** @deprecated Import it from `@tallyproof/sandbox/adapter`. */
export const unknownImage = sandboxAdapter.unknownImage;

/** @deprecated Import it from `@tallyproof/sandbox/internal`. */
export const fileError = sandboxInternal.fileError;
