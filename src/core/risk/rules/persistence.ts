import { CHANGES, type PathRule, type RuleTable } from '../rule-table.ts';

const changes = (reason: string, path: RegExp): PathRule => ({ reason, access: CHANGES, path });

const RUNS_CODE =
  'core.hookspath|core.sshcommand|core.fsmonitor|credential.helper|credential.*.helper|init.templatedir|url.*.insteadof|filter.*|include.path';

export const PERSISTENCE: RuleTable = {
  kind: 'persistence',
  commands: {
    'Changes scheduled jobs': [
      'crontab !-l',
      'at|batch * !-l|-c',
      'schtasks ?/create|/change|/delete',
      'register-scheduledtask|set-scheduledtask|unregister-scheduledtask|register-scheduledjob',
      'systemd-run --on-*',
    ],
    'Changes what starts by itself': [
      'launchctl load|unload|bootstrap|bootout|enable|disable|submit|remove|setenv',
      'systemctl enable|disable|mask|link|edit',
      'loginctl enable-linger',
      'update-rc.d|chkconfig|rc-update|new-service',
      'sc create|config|delete',
      'pm2 startup',
      'chsh',
    ],
    'Changes what Git runs or where it signs in': [
      `git config ${RUNS_CODE} * !--get*`,
      `git config set ${RUNS_CODE}`,
      'git config ?alias.* ?!*',
    ],
    'Changes where packages come from': [
      'npm|pnpm|yarn|pip config set registry|*.index-url|*.extra-index-url|*:_authtoken !https://registry.npmjs.org*',
      'add-apt-repository|apt-key',
    ],
    'Grants lasting access': [
      'ssh-copy-id',
      'ssh-keygen -f=*.ssh/* !-l|-y|-F|-R|-e',
      'gh|glab ssh-key|gpg-key add',
      'gh repo deploy-key add',
      'gh secret set',
      'gh api -X=put|--method=put ?*/collaborators/*',
      'npm token create',
      'aws iam create-access-key|create-user|create-login-profile|attach-*|put-*-policy|add-user-to-group|update-assume-role-policy',
      'aws ec2 authorize-security-group-ingress',
      'gcloud ?add-iam-policy-binding|set-iam-policy',
      'gcloud iam service-accounts keys create',
      'az role assignment create',
      'az ad sp create-for-rbac',
      'kubectl create clusterrolebinding',
      'enable-psremoting',
    ],
    "Changes Claude Code's settings": [
      'claude config set|add|remove|rm',
      'claude mcp add|add-*|remove',
      'claude plugin|plugins ?install|add|enable|disable|uninstall',
    ],
    'Changes the environment for good': ['setx'],
  },
  paths: [
    changes(
      'Changes a shell start-up file',
      /^~\/\.(bashrc|bash_(profile|login|logout|aliases)|profile|zshrc|zshenv|zprofile|zlog(in|out)|t?cshrc|kshrc|xprofile|xinitrc|pam_environment|config\/fish\/.*|oh-my-zsh\/custom\/.*)$|^\/\uFFFD\/\.(bashrc|zshrc|profile)$|profile\.ps1$|^\/etc\/(profile|bash|zsh|environment)/,
    ),
    changes('Changes a Git hook', /\/(\.git\/hooks|\.githooks|\.husky)(\/(?!_)|$)/),
    changes("Changes Git's settings", /\/\.git\/config$|^~\/(\.gitconfig|\.config\/git\/config)$/),
    changes(
      'Changes SSH keys or who can log in',
      /\/\.ssh(\/(?!known_hosts)|$)|\/authorized_keys2?$|^\/etc\/(ssh|sudoers|pam\.d)/,
    ),
    changes('Changes scheduled jobs', /^\/(etc\/(ana)?cron|var\/spool\/cron|var\/at)/),
    changes(
      'Changes what starts by itself',
      /\/library\/launch(agents|daemons)|^~\/\.config\/(autostart|systemd|environment\.d)|^\/etc\/(systemd|init\.d|rc\.local|ld\.so)|\/start menu\/programs\/startup|\/currentversion\/run|\/(site|user)customize\.py$/,
    ),
    changes(
      "Changes Claude Code's settings",
      /\/\.claude(\/(settings[^/]*\.json|hooks(\/.*)?|\*))?$|\/\.(claude|mcp)\.json$|^~\/\.claude\/(claude\.md|plugins|agents|skills|commands|rules)|\/managed-(settings|mcp)\.json$/,
    ),
    changes(
      'Changes where packages come from',
      /^~\/(\.(npmrc|yarnrc(\.yml)?|cargo\/config(\.toml)?)|.*\/pip\.(conf|ini))$/,
    ),
    changes('Replaces a common program', /^~\/(\.local\/)?bin\/(git|ssh|sudo|ls|npm|node|python3?|curl|claude|cay)$/),
  ],
  code: { 'Changes the environment for good': /::SetEnvironmentVariable\(.{0,400}(Machine|User)/i },
};
