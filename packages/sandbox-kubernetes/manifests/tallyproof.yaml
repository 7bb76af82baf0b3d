# What a cluster needs for tallyproof: kubectl apply -f tallyproof.yaml
apiVersion: v1
kind: Namespace
metadata:
  name: tallyproof
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
# Submissions need no network: the tool server and the gateway reach them through the API server.
# The pods of the role "probe" are left open, as the control of the check on this policy.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: isolate-submissions
  namespace: tallyproof
spec:
  podSelector:
    matchLabels:
      tallyproof.role: submission
  policyTypes: [Ingress, Egress]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: validator
  namespace: tallyproof
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: validator
  namespace: tallyproof
rules:
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, watch, delete]
  # An exec over a WebSocket is a "get", and from Kubernetes 1.35 a "create" as well.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [get, create]
  # A Job with no pods is the lease whose end removes what a killed validator left.
  - apiGroups: [batch]
    resources: [jobs]
    verbs: [create, patch, delete]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: validator
  namespace: tallyproof
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: validator
subjects:
  - kind: ServiceAccount
    name: validator
    namespace: tallyproof
