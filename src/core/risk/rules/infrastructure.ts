import type { RuleTable } from '../rule-table.ts';
import { TASK_RUNNERS } from './publish.ts';

const CLOUDS =
  'aws|gcloud|gsutil|az|azd|doctl|hcloud|linode-cli|vultr-cli|scw|oci|ibmcloud|openstack|civo|eksctl|kops|fly|heroku|vercel|netlify|railway|render|wrangler|firebase|supabase|amplify|eb|copilot|cf|argocd|flux|velero|nomad|consul|vault|databricks|confluent|s3cmd|mc|rclone|b2|azcopy';
const DESTROY =
  'delete|delete-*|*-delete|*:delete|destroy|*:destroy|terminate|terminate-*|deregister-*|purge|purge-*|rm|rb|remove|schedule-key-deletion';
const DESTROY_TASK = 'destroy|destroy-*|*:destroy|*-destroy|nuke';

export const INFRASTRUCTURE: RuleTable = {
  kind: 'infrastructure',
  commands: {
    'Destroys infrastructure': [
      'terraform|pulumi|cdk|cdktf|terramate|vagrant|sst ?destroy !plan|preview',
      'terraform apply -destroy',
      'pulumi down',
      'serverless|sls|sst|kamal remove',
      'sam|minikube|kind|k3d|colima|multipass|limactl|lxc|incus ?delete',
      'azd down',
      'virsh destroy|undefine|vol-delete',
      'vboxmanage unregistervm',
      'wsl --unregister',
      'kubeadm reset',
      'aws-nuke|cloud-nuke',
      `${TASK_RUNNERS} ${DESTROY_TASK}`,
      `${TASK_RUNNERS} run ${DESTROY_TASK}`,
    ],
    'Changes live infrastructure': [
      'terraform ?apply|taint|force-unlock',
      'terraform|pulumi state|stack|workspace rm|delete|push',
      'pulumi up|update',
      'aws ec2|rds stop-*|reboot-*',
      'aws route53 change-resource-record-sets',
    ],
    'Deletes cloud resources or their data': [
      `${CLOUDS} ?${DESTROY} !help`,
      'aws s3 sync --delete',
      'gsutil rsync -d',
      'rclone sync',
      'remove-azresourcegroup|remove-azresource|remove-azvm|remove-azstorageaccount|remove-s3bucket|remove-ec2instance',
    ],
    'Deletes or stops things in a cluster': [
      'kubectl delete|drain',
      'kubectl scale --replicas=0',
      'kubectl apply|replace --prune|--force',
      'helm|helmfile|istioctl|skaffold uninstall|delete|del|destroy',
      'docker stack|service|secret|node rm|remove',
      'docker swarm leave',
    ],
    "Deletes containers' data": [
      'docker volume rm|remove|prune',
      'docker system prune|reset',
      'docker container prune',
      'docker rm -v|--volumes',
      'docker rm -f|--force ?*\uFFFD',
      'docker compose down|rm -v|--volumes',
      'docker-compose down|rm -v|--volumes',
    ],
    'Deletes or hands over a repository or its settings': [
      'gh|glab repo delete|archive|transfer|rename',
      'gh|glab secret|variable|issue|ssh-key|gpg-key delete|remove',
      'gh|glab api -X=delete|--method=delete',
    ],
    'Deletes something on a server': [
      'curl -X=delete|--request=delete !*localhost*|*127.0.0.1*|*0.0.0.0*',
      'http|https|xh delete !*localhost*|*127.0.0.1*|:*',
      'iwr -method=delete !*localhost*|*127.0.0.1*',
    ],
  },
};
