import type { RuleTable } from '../rule-table.ts';

export const TASK_RUNNERS = 'npm|pnpm|yarn|bun|make|just|task|rake|mix|composer|turbo|nx|mage|invoke';
const RELEASE_TASK = 'deploy|deploy:prod*|deploy-prod*|deploy_prod*|release|publish|publish:*|publish-*';
const PRODUCTION = 'prod|production|prod-*|*-prod|*-production|*=prod|*=production|*=prod-*';

export const PUBLISH: RuleTable = {
  kind: 'publish',
  commands: {
    'Publishes a package': [
      'npm|pnpm|yarn|bun|lerna|changeset|jsr|deno|cargo|poetry|uv|hatch|flit|pdm|rye|maturin|vsce|ovsx|sbt|wally publish',
      'yarn npm|workspaces ?publish',
      'twine|cabal|stack|anaconda|conan upload',
      'setup.py ?upload|register',
      'gem|nuget|choco|helm|oras|crane|buf|buildah push',
      'dotnet nuget push',
      'pod trunk push',
      'dart|flutter pub publish',
      'mix hex.publish',
      'mvn ?deploy|deploy:*|release:perform',
      'gradle ?publish|*:publish|publishto*|publishall*|publishplugins|publishbundle|uploadarchives !publishtomavenlocal',
      'semantic-release|release-it|np|publish-module|publish-script',
      'goreleaser|cargo release !--snapshot',
      'electron-builder --publish=always|-p=always',
    ],
    'Withdraws or changes a published package': [
      'npm|pnpm|yarn|vsce unpublish|deprecate',
      'npm dist-tag|owner|access add|rm|set|grant|revoke|public',
      'cargo|gem yank',
      'cargo|gem owner --add|--remove|-a|-r',
      'dotnet nuget delete',
    ],
    'Publishes an image': [
      'docker|docker-compose push',
      'docker image|compose|manifest push',
      'docker build|buildx --push',
    ],
    'Publishes or changes a release': ['gh|glab|hub release create|upload|edit|delete|delete-asset'],
    'Makes something public': [
      'gh repo create|edit --public|--visibility=public',
      'gh gist create',
      'aws --acl=public-read*',
      'aws s3api put-bucket-policy|put-bucket-acl|delete-public-access-block',
      'gsutil|gcloud ?allusers*|--member=allusers',
    ],
    'Deploys to a live service': [
      'vercel|netlify --prod|--production|--target=production|promote|rollback',
      'fly|firebase|wrangler|serverless|sls|cdk|sam|eb|sst|kamal|amplify|azd|deployctl|copilot deploy|publish',
      'wrangler pages|versions deploy|publish',
      'gcloud|supabase|az ?deploy !list|describe|show',
      'railway|azd up',
      'cap|dep|mina ?deploy',
      'aws lambda update-function-code',
      'aws cloudformation deploy',
      'eas submit|update',
      'fastlane ?release|deliver|supply|pilot|deploy|beta|upload_*',
      'gh-pages|surge',
      'mkdocs gh-deploy',
      'git push heroku|dokku|production|prod',
      `${TASK_RUNNERS} ${RELEASE_TASK}`,
      `${TASK_RUNNERS} run ${RELEASE_TASK}`,
      `deploy|deploy.sh|release.sh|ansible-playbook ?${PRODUCTION}`,
      `kubectl|helm apply|upgrade|install|rollback|set|patch ?${PRODUCTION}`,
    ],
  },
};
