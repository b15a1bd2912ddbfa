# kind has no load balancer, so Traefik listens on the node's own port.
ports:
  web: {hostPort: 80}
service: {enabled: false}
providers:
  kubernetesIngress:
    publishedService: {enabled: false}
ingressClass: {isDefaultClass: true}
