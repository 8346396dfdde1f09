apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: memberclusters.namespread.dev
spec:
  group: namespread.dev
  scope: Cluster
  names:
    kind: MemberCluster
    plural: memberclusters
    singular: membercluster
    categories:
      - namespread
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: A cluster of the fleet, and how to reach it.
          properties:
            apiVersion:
              description: The API group and version of the object.
              type: string
            kind:
              description: The kind of the object.
              type: string
            spec:
              description: The desired state.
              type: object
              properties:
                id:
                  description: The UID of the cluster's kube-system namespace. A cluster with another UID is refused.
                  type: string
                  minLength: 1
                  maxLength: 253
                  nullable: true
                context:
                  description: "The kubeconfig context that reaches the cluster. Default: the name of this object."
                  type: string
                  minLength: 1
                  maxLength: 253
                  nullable: true
                secretRef:
                  description: The Secret that holds a kubeconfig for the cluster, in place of a context.
                  type: object
                  required:
                    - namespace
                    - name
                  properties:
                    namespace:
                      description: The namespace of the Secret.
                      type: string
                      maxLength: 63
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                    name:
                      description: The name of the Secret.
                      type: string
                      maxLength: 253
                      pattern: ^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$
                    key:
                      description: "The key of the Secret that holds the kubeconfig. Default: kubeconfig."
                      type: string
                      maxLength: 253
                      pattern: ^[\w.-]+$
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.__namespace__) ? 1 : 0) + (has(self.name) ? 1 : 0) + (has(self.key) ? 1 : 0)"
                      message: "has a null or unknown field: give values to namespace, name, key only"
                  nullable: true
                taints:
                  description: Keep namespaces off this cluster, unless their policy tolerates each taint.
                  type: array
                  items:
                    type: object
                    required:
                      - key
                      - effect
                    properties:
                      key:
                        description: The key of the taint.
                        type: string
                        maxLength: 317
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                      value:
                        description: The value of the taint.
                        type: string
                        maxLength: 63
                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                        nullable: true
                      effect:
                        description: NoSchedule and NoExecute both stop new copies, and evict none.
                        type: string
                        enum:
                          - NoSchedule
                          - NoExecute
                    x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                paused:
                  description: Stops every write to this cluster.
                  type: boolean
                  nullable: true
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:
                - rule: "size(dyn(self)) == (has(self.id) ? 1 : 0) + (has(self.context) ? 1 : 0) + (has(self.secretRef) ? 1 : 0) + (has(self.taints) ? 1 : 0) + (has(self.paused) ? 1 : 0)"
                  message: "has a null or unknown field: give values to id, context, secretRef, taints, paused only"
                - rule: "!has(self.context) || !has(self.secretRef)"
                  message: give context or secretRef, not both
            status:
              description: What the controller last observed.
              type: object
              properties:
                owner:
                  description: The owner whose controller wrote this status.
                  type: string
                observedGeneration:
                  description: The generation of the object that this describes.
                  type: integer
                  format: int64
                  minimum: 0
                conditions:
                  description: The conditions of the object, such as Ready.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    type: object
                    properties:
                      type:
                        description: The name of the condition.
                        type: string
                        maxLength: 316
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      observedGeneration:
                        description: The generation of the object that this describes.
                        type: integer
                        format: int64
                        minimum: 0
                      lastTransitionTime:
                        description: When the condition last changed its status.
                        type: string
                        format: date-time
                      reason:
                        description: A stable code for the cause.
                        type: string
                        minLength: 1
                        maxLength: 1024
                      message:
                        description: What happened, and what to do next.
                        type: string
                        maxLength: 32768
                invalid:
                  description: Invalid objects that were set aside. What they could affect is frozen.
                  type: array
                  items:
                    type: object
                    properties:
                      object:
                        description: The kind and name of the object.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
                copies:
                  description: Counts of copies. A copy is one namespace on one cluster.
                  type: object
                  properties:
                    wanted:
                      description: The copies that should exist.
                      type: integer
                      format: int64
                      minimum: 0
                    ready:
                      description: The copies that are as wanted, with all of their objects.
                      type: integer
                      format: int64
                      minimum: 0
                    pending:
                      description: The copies with a write still to be made.
                      type: integer
                      format: int64
                      minimum: 0
                    waiting:
                      description: The copies for which something else must happen first.
                      type: integer
                      format: int64
                      minimum: 0
                    conflict:
                      description: The copies that exist and may not be written.
                      type: integer
                      format: int64
                      minimum: 0
                    failed:
                      description: The copies that cannot be read or written.
                      type: integer
                      format: int64
                      minimum: 0
                    kept:
                      description: The copies that are no longer wanted and that a guard keeps.
                      type: integer
                      format: int64
                      minimum: 0
                failures:
                  description: Some of the copies that failed or are in conflict.
                  type: array
                  items:
                    type: object
                    properties:
                      cluster:
                        description: The member cluster of the copy.
                        type: string
                      namespace:
                        description: The namespace of the copy.
                        type: string
                      reason:
                        description: A stable code for the cause.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
                deletions:
                  description: The unwanted copies that still exist.
                  type: object
                  properties:
                    scheduled:
                      description: How many will be deleted once their time comes.
                      type: integer
                      format: int64
                      minimum: 0
                    held:
                      description: How many a guard keeps until something changes.
                      type: integer
                      format: int64
                      minimum: 0
                    nextDueAt:
                      description: When the next scheduled deletion is due.
                      type: string
                      format: date-time
                    reasons:
                      description: How many copies each reason code keeps.
                      type: object
                      additionalProperties:
                        type: integer
                        format: int64
                        minimum: 0
                rollout:
                  description: The stages in which copies wait for a change.
                  type: array
                  items:
                    type: object
                    properties:
                      stage:
                        description: The name of the stage.
                        type: string
                      waiting:
                        description: How many copies in the stage wait for a change.
                        type: integer
                        format: int64
                        minimum: 0
                      until:
                        description: When the wait ends, if it is only a matter of time.
                        type: string
                        format: date-time
            metadata:
              type: object
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Wanted
          type: integer
          jsonPath: .status.copies.wanted
        - name: Ready copies
          type: integer
          jsonPath: .status.copies.ready
        - name: Failed
          type: integer
          jsonPath: .status.copies.failed
        - name: Kept
          type: integer
          jsonPath: .status.copies.kept
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: namespacepolicies.namespread.dev
spec:
  group: namespread.dev
  scope: Cluster
  names:
    kind: NamespacePolicy
    plural: namespacepolicies
    singular: namespacepolicy
    categories:
      - namespread
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: Where namespaces go, and their life cycle there.
          required:
            - spec
          properties:
            apiVersion:
              description: The API group and version of the object.
              type: string
            kind:
              description: The kind of the object.
              type: string
            spec:
              description: The desired state.
              type: object
              required:
                - namespaces
                - clusters
              properties:
                namespaces:
                  description: The namespaces that this applies to. The parts are ANDed; {} is all.
                  type: object
                  properties:
                    names:
                      description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                      nullable: true
                    exclude:
                      description: Names or globs to leave out.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                      nullable: true
                    selector:
                      description: A Kubernetes label selector.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that must all be present, with these values.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            nullable: true
                          nullable: true
                        matchExpressions:
                          description: Requirements on labels that must all hold.
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                description: The key of the label.
                                type: string
                                maxLength: 317
                                pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                description: How the label relates to the values.
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                        - rule: "size(dyn(self)) == (has(self.matchLabels) ? 1 : 0) + (has(self.matchExpressions) ? 1 : 0)"
                          message: "has a null or unknown field: give values to matchLabels, matchExpressions only"
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.names) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.selector) ? 1 : 0)"
                      message: "has a null or unknown field: give values to names, exclude, selector only"
                clusters:
                  description: The member clusters that this applies to. The parts are ANDed; {} is all.
                  type: object
                  properties:
                    names:
                      description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                      nullable: true
                    exclude:
                      description: Names or globs to leave out.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                      nullable: true
                    selector:
                      description: A Kubernetes label selector.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that must all be present, with these values.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            nullable: true
                          nullable: true
                        matchExpressions:
                          description: Requirements on labels that must all hold.
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                description: The key of the label.
                                type: string
                                maxLength: 317
                                pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                description: How the label relates to the values.
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                        - rule: "size(dyn(self)) == (has(self.matchLabels) ? 1 : 0) + (has(self.matchExpressions) ? 1 : 0)"
                          message: "has a null or unknown field: give values to matchLabels, matchExpressions only"
                      nullable: true
                    sameLabels:
                      description: Labels whose value must be the same on the cluster and on the namespace.
                      type: array
                      items:
                        type: string
                        maxLength: 317
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.names) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.selector) ? 1 : 0) + (has(self.sameLabels) ? 1 : 0)"
                      message: "has a null or unknown field: give values to names, exclude, selector, sameLabels only"
                priority:
                  description: "Of the policies that claim a namespace, those with the highest priority apply. Default: 0."
                  type: integer
                  minimum: -2147483648
                  maximum: 2147483647
                  nullable: true
                tolerations:
                  description: The taints that do not keep these namespaces off a cluster.
                  type: array
                  items:
                    type: object
                    properties:
                      key:
                        description: The key of the taint. Left out, with Exists, it matches every taint.
                        type: string
                        maxLength: 317
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                        nullable: true
                      operator:
                        description: "Equal compares the value, and Exists does not. Default: Equal."
                        type: string
                        enum:
                          - Equal
                          - Exists
                        nullable: true
                      value:
                        description: The value of the taint, for Equal.
                        type: string
                        maxLength: 63
                        pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                        nullable: true
                      effect:
                        description: "The effect to tolerate. Default: both."
                        type: string
                        enum:
                          - NoSchedule
                          - NoExecute
                        nullable: true
                    x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                pick:
                  description: Places each namespace on some of the selected clusters, not on all of them.
                  type: object
                  required:
                    - count
                  properties:
                    count:
                      description: How many clusters get each namespace.
                      type: integer
                      minimum: 1
                      maximum: 2147483647
                    spreadBy:
                      description: A cluster label, such as a region, over whose values the picks are spread.
                      type: string
                      maxLength: 317
                      pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.count) ? 1 : 0) + (has(self.spreadBy) ? 1 : 0)"
                      message: "has a null or unknown field: give values to count, spreadBy only"
                  nullable: true
                allowReserved:
                  description: The reserved namespaces, by exact name, that this policy may place.
                  type: array
                  items:
                    type: string
                    maxLength: 63
                    pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                  nullable: true
                creation:
                  description: "Whether a missing namespace is created, or left to another tool. Default: IfMissing."
                  type: string
                  enum:
                    - IfMissing
                    - Never
                  nullable: true
                adoption:
                  description: "Whether a namespace or object that exists without an owner is taken over. IfCompatible does so only if no value would change and no other tool tracks it. Default: Never."
                  type: string
                  enum:
                    - Never
                    - IfCompatible
                    - Always
                  nullable: true
                deletion:
                  description: "Whether pruning may delete a copy that namespread created and that is no longer wanted. Default: Never."
                  type: string
                  enum:
                    - Never
                    - IfEmpty
                    - Always
                  nullable: true
                gracePeriod:
                  description: "How long a copy stays unwanted before pruning deletes it. Default: 10m."
                  type: string
                  minLength: 1
                  pattern: ^(?:0|(?:(\d{1,5})d)?(?:(\d{1,6})h)?(?:(\d{1,8})m)?(?:(\d{1,9})s)?(?:(\d{1,12})ms)?)$
                  nullable: true
                paused:
                  description: Stops every write to the copies that this applies to.
                  type: boolean
                  nullable: true
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:
                - rule: "size(dyn(self)) == (has(self.namespaces) ? 1 : 0) + (has(self.clusters) ? 1 : 0) + (has(self.priority) ? 1 : 0) + (has(self.tolerations) ? 1 : 0) + (has(self.pick) ? 1 : 0) + (has(self.allowReserved) ? 1 : 0) + (has(self.creation) ? 1 : 0) + (has(self.adoption) ? 1 : 0) + (has(self.deletion) ? 1 : 0) + (has(self.gracePeriod) ? 1 : 0) + (has(self.paused) ? 1 : 0)"
                  message: "has a null or unknown field: give values to namespaces, clusters, priority, tolerations, pick, allowReserved, creation, adoption, deletion, gracePeriod, paused only"
            status:
              description: What the controller last observed.
              type: object
              properties:
                owner:
                  description: The owner whose controller wrote this status.
                  type: string
                observedGeneration:
                  description: The generation of the object that this describes.
                  type: integer
                  format: int64
                  minimum: 0
                conditions:
                  description: The conditions of the object, such as Ready.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    type: object
                    properties:
                      type:
                        description: The name of the condition.
                        type: string
                        maxLength: 316
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      observedGeneration:
                        description: The generation of the object that this describes.
                        type: integer
                        format: int64
                        minimum: 0
                      lastTransitionTime:
                        description: When the condition last changed its status.
                        type: string
                        format: date-time
                      reason:
                        description: A stable code for the cause.
                        type: string
                        minLength: 1
                        maxLength: 1024
                      message:
                        description: What happened, and what to do next.
                        type: string
                        maxLength: 32768
                invalid:
                  description: Invalid objects that were set aside. What they could affect is frozen.
                  type: array
                  items:
                    type: object
                    properties:
                      object:
                        description: The kind and name of the object.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
                copies:
                  description: Counts of copies. A copy is one namespace on one cluster.
                  type: object
                  properties:
                    wanted:
                      description: The copies that should exist.
                      type: integer
                      format: int64
                      minimum: 0
                    ready:
                      description: The copies that are as wanted, with all of their objects.
                      type: integer
                      format: int64
                      minimum: 0
                    pending:
                      description: The copies with a write still to be made.
                      type: integer
                      format: int64
                      minimum: 0
                    waiting:
                      description: The copies for which something else must happen first.
                      type: integer
                      format: int64
                      minimum: 0
                    conflict:
                      description: The copies that exist and may not be written.
                      type: integer
                      format: int64
                      minimum: 0
                    failed:
                      description: The copies that cannot be read or written.
                      type: integer
                      format: int64
                      minimum: 0
                    kept:
                      description: The copies that are no longer wanted and that a guard keeps.
                      type: integer
                      format: int64
                      minimum: 0
                failures:
                  description: Some of the copies that failed or are in conflict.
                  type: array
                  items:
                    type: object
                    properties:
                      cluster:
                        description: The member cluster of the copy.
                        type: string
                      namespace:
                        description: The namespace of the copy.
                        type: string
                      reason:
                        description: A stable code for the cause.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
                deletions:
                  description: The unwanted copies that still exist.
                  type: object
                  properties:
                    scheduled:
                      description: How many will be deleted once their time comes.
                      type: integer
                      format: int64
                      minimum: 0
                    held:
                      description: How many a guard keeps until something changes.
                      type: integer
                      format: int64
                      minimum: 0
                    nextDueAt:
                      description: When the next scheduled deletion is due.
                      type: string
                      format: date-time
                    reasons:
                      description: How many copies each reason code keeps.
                      type: object
                      additionalProperties:
                        type: integer
                        format: int64
                        minimum: 0
                rollout:
                  description: The stages in which copies wait for a change.
                  type: array
                  items:
                    type: object
                    properties:
                      stage:
                        description: The name of the stage.
                        type: string
                      waiting:
                        description: How many copies in the stage wait for a change.
                        type: integer
                        format: int64
                        minimum: 0
                      until:
                        description: When the wait ends, if it is only a matter of time.
                        type: string
                        format: date-time
            metadata:
              type: object
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Priority
          type: integer
          jsonPath: .spec.priority
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Wanted
          type: integer
          jsonPath: .status.copies.wanted
        - name: Ready copies
          type: integer
          jsonPath: .status.copies.ready
        - name: Failed
          type: integer
          jsonPath: .status.copies.failed
        - name: Kept
          type: integer
          jsonPath: .status.copies.kept
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: namespaceoverlays.namespread.dev
spec:
  group: namespread.dev
  scope: Cluster
  names:
    kind: NamespaceOverlay
    plural: namespaceoverlays
    singular: namespaceoverlay
    categories:
      - namespread
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: The labels and annotations of namespaces on some clusters.
          required:
            - spec
          properties:
            apiVersion:
              description: The API group and version of the object.
              type: string
            kind:
              description: The kind of the object.
              type: string
            spec:
              description: The desired state.
              type: object
              required:
                - namespaces
                - clusters
              properties:
                namespaces:
                  description: The namespaces that this applies to. The parts are ANDed; {} is all.
                  type: object
                  properties:
                    names:
                      description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                      nullable: true
                    exclude:
                      description: Names or globs to leave out.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                      nullable: true
                    selector:
                      description: A Kubernetes label selector.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that must all be present, with these values.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            nullable: true
                          nullable: true
                        matchExpressions:
                          description: Requirements on labels that must all hold.
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                description: The key of the label.
                                type: string
                                maxLength: 317
                                pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                description: How the label relates to the values.
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                        - rule: "size(dyn(self)) == (has(self.matchLabels) ? 1 : 0) + (has(self.matchExpressions) ? 1 : 0)"
                          message: "has a null or unknown field: give values to matchLabels, matchExpressions only"
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.names) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.selector) ? 1 : 0)"
                      message: "has a null or unknown field: give values to names, exclude, selector only"
                clusters:
                  description: The member clusters that this applies to. The parts are ANDed; {} is all.
                  type: object
                  properties:
                    names:
                      description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                      nullable: true
                    exclude:
                      description: Names or globs to leave out.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                      nullable: true
                    selector:
                      description: A Kubernetes label selector.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that must all be present, with these values.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            nullable: true
                          nullable: true
                        matchExpressions:
                          description: Requirements on labels that must all hold.
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                description: The key of the label.
                                type: string
                                maxLength: 317
                                pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                description: How the label relates to the values.
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                        - rule: "size(dyn(self)) == (has(self.matchLabels) ? 1 : 0) + (has(self.matchExpressions) ? 1 : 0)"
                          message: "has a null or unknown field: give values to matchLabels, matchExpressions only"
                      nullable: true
                    sameLabels:
                      description: Labels whose value must be the same on the cluster and on the namespace.
                      type: array
                      items:
                        type: string
                        maxLength: 317
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.names) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.selector) ? 1 : 0) + (has(self.sameLabels) ? 1 : 0)"
                      message: "has a null or unknown field: give values to names, exclude, selector, sameLabels only"
                priority:
                  description: "Of two overlays that set one key, the higher wins. Default: 0."
                  type: integer
                  minimum: -2147483648
                  maximum: 2147483647
                  nullable: true
                labels:
                  description: Labels to set. A value may hold references such as $(cluster.name); null removes the key.
                  type: object
                  additionalProperties:
                    type: string
                    nullable: true
                  nullable: true
                annotations:
                  description: Annotations to set. A value may hold references such as $(cluster.name); null removes the key.
                  type: object
                  additionalProperties:
                    type: string
                    nullable: true
                  nullable: true
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:
                - rule: "size(dyn(self)) == (has(self.namespaces) ? 1 : 0) + (has(self.clusters) ? 1 : 0) + (has(self.priority) ? 1 : 0) + (has(self.labels) ? 1 : 0) + (has(self.annotations) ? 1 : 0)"
                  message: "has a null or unknown field: give values to namespaces, clusters, priority, labels, annotations only"
            status:
              description: What the controller last observed.
              type: object
              properties:
                owner:
                  description: The owner whose controller wrote this status.
                  type: string
                observedGeneration:
                  description: The generation of the object that this describes.
                  type: integer
                  format: int64
                  minimum: 0
                conditions:
                  description: The conditions of the object, such as Ready.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    type: object
                    properties:
                      type:
                        description: The name of the condition.
                        type: string
                        maxLength: 316
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      observedGeneration:
                        description: The generation of the object that this describes.
                        type: integer
                        format: int64
                        minimum: 0
                      lastTransitionTime:
                        description: When the condition last changed its status.
                        type: string
                        format: date-time
                      reason:
                        description: A stable code for the cause.
                        type: string
                        minLength: 1
                        maxLength: 1024
                      message:
                        description: What happened, and what to do next.
                        type: string
                        maxLength: 32768
                invalid:
                  description: Invalid objects that were set aside. What they could affect is frozen.
                  type: array
                  items:
                    type: object
                    properties:
                      object:
                        description: The kind and name of the object.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
            metadata:
              type: object
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Priority
          type: integer
          jsonPath: .spec.priority
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: namespacebaselines.namespread.dev
spec:
  group: namespread.dev
  scope: Cluster
  names:
    kind: NamespaceBaseline
    plural: namespacebaselines
    singular: namespacebaseline
    categories:
      - namespread
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: The objects inside namespaces, such as quotas and role bindings.
          required:
            - spec
          properties:
            apiVersion:
              description: The API group and version of the object.
              type: string
            kind:
              description: The kind of the object.
              type: string
            spec:
              description: The desired state.
              type: object
              required:
                - namespaces
                - clusters
              properties:
                namespaces:
                  description: The namespaces that this applies to. The parts are ANDed; {} is all.
                  type: object
                  properties:
                    names:
                      description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                      nullable: true
                    exclude:
                      description: Names or globs to leave out.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                      nullable: true
                    selector:
                      description: A Kubernetes label selector.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that must all be present, with these values.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            nullable: true
                          nullable: true
                        matchExpressions:
                          description: Requirements on labels that must all hold.
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                description: The key of the label.
                                type: string
                                maxLength: 317
                                pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                description: How the label relates to the values.
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                        - rule: "size(dyn(self)) == (has(self.matchLabels) ? 1 : 0) + (has(self.matchExpressions) ? 1 : 0)"
                          message: "has a null or unknown field: give values to matchLabels, matchExpressions only"
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.names) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.selector) ? 1 : 0)"
                      message: "has a null or unknown field: give values to names, exclude, selector only"
                clusters:
                  description: The member clusters that this applies to. The parts are ANDed; {} is all.
                  type: object
                  properties:
                    names:
                      description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                      nullable: true
                    exclude:
                      description: Names or globs to leave out.
                      type: array
                      items:
                        type: string
                        minLength: 1
                        maxLength: 253
                        pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                      nullable: true
                    selector:
                      description: A Kubernetes label selector.
                      type: object
                      properties:
                        matchLabels:
                          description: Labels that must all be present, with these values.
                          type: object
                          additionalProperties:
                            type: string
                            maxLength: 63
                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                            nullable: true
                          nullable: true
                        matchExpressions:
                          description: Requirements on labels that must all hold.
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - operator
                            properties:
                              key:
                                description: The key of the label.
                                type: string
                                maxLength: 317
                                pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                              operator:
                                description: How the label relates to the values.
                                type: string
                                enum:
                                  - In
                                  - NotIn
                                  - Exists
                                  - DoesNotExist
                              values:
                                description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                type: array
                                items:
                                  type: string
                                  maxLength: 63
                                  pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          nullable: true
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                        - rule: "size(dyn(self)) == (has(self.matchLabels) ? 1 : 0) + (has(self.matchExpressions) ? 1 : 0)"
                          message: "has a null or unknown field: give values to matchLabels, matchExpressions only"
                      nullable: true
                    sameLabels:
                      description: Labels whose value must be the same on the cluster and on the namespace.
                      type: array
                      items:
                        type: string
                        maxLength: 317
                        pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.names) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.selector) ? 1 : 0) + (has(self.sameLabels) ? 1 : 0)"
                      message: "has a null or unknown field: give values to names, exclude, selector, sameLabels only"
                priority:
                  description: "Of two objects of one kind and name, that of the higher priority wins whole. Default: 0."
                  type: integer
                  minimum: -2147483648
                  maximum: 2147483647
                  nullable: true
                objects:
                  description: The objects to put into each namespace. String values may hold references such as $(namespace.name).
                  type: array
                  items:
                    type: object
                    required:
                      - apiVersion
                      - kind
                      - metadata
                    properties:
                      apiVersion:
                        description: The API group and version of the object.
                        type: string
                      kind:
                        description: The kind of the object.
                        type: string
                        enum:
                          - ResourceQuota
                          - LimitRange
                          - NetworkPolicy
                          - Role
                          - ConfigMap
                          - Secret
                          - ServiceAccount
                          - RoleBinding
                      metadata:
                        description: The object's name, labels and annotations.
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            description: The name of the object.
                            type: string
                        x-kubernetes-preserve-unknown-fields: true
                    x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                include:
                  description: Objects among the inputs to copy into each namespace, as they are.
                  type: array
                  items:
                    type: object
                    required:
                      - apiVersion
                      - kind
                    properties:
                      apiVersion:
                        description: The API group and version of the objects to copy.
                        type: string
                      kind:
                        description: The kind of the objects to copy.
                        type: string
                        enum:
                          - ResourceQuota
                          - LimitRange
                          - NetworkPolicy
                          - Role
                          - ConfigMap
                          - Secret
                          - ServiceAccount
                          - RoleBinding
                      names:
                        description: Names or globs to copy. Secrets need exact names. An exact name that is missing blocks the copy.
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                          pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                        nullable: true
                      exclude:
                        description: Names or globs to leave out.
                        type: array
                        items:
                          type: string
                          minLength: 1
                          maxLength: 253
                          pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                        nullable: true
                      selector:
                        description: A Kubernetes label selector.
                        type: object
                        properties:
                          matchLabels:
                            description: Labels that must all be present, with these values.
                            type: object
                            additionalProperties:
                              type: string
                              maxLength: 63
                              pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                              nullable: true
                            nullable: true
                          matchExpressions:
                            description: Requirements on labels that must all hold.
                            type: array
                            items:
                              type: object
                              required:
                                - key
                                - operator
                              properties:
                                key:
                                  description: The key of the label.
                                  type: string
                                  maxLength: 317
                                  pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                operator:
                                  description: How the label relates to the values.
                                  type: string
                                  enum:
                                    - In
                                    - NotIn
                                    - Exists
                                    - DoesNotExist
                                values:
                                  description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                  type: array
                                  items:
                                    type: string
                                    maxLength: 63
                                    pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                  nullable: true
                              x-kubernetes-preserve-unknown-fields: true
                            nullable: true
                        x-kubernetes-preserve-unknown-fields: true
                        nullable: true
                      fromNamespace:
                        description: "The one namespace to copy from. Default: each namespace gets its own objects."
                        type: string
                        maxLength: 63
                        pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                        nullable: true
                    x-kubernetes-preserve-unknown-fields: true
                  nullable: true
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:
                - rule: "size(dyn(self)) == (has(self.namespaces) ? 1 : 0) + (has(self.clusters) ? 1 : 0) + (has(self.priority) ? 1 : 0) + (has(self.objects) ? 1 : 0) + (has(self.include) ? 1 : 0)"
                  message: "has a null or unknown field: give values to namespaces, clusters, priority, objects, include only"
            status:
              description: What the controller last observed.
              type: object
              properties:
                owner:
                  description: The owner whose controller wrote this status.
                  type: string
                observedGeneration:
                  description: The generation of the object that this describes.
                  type: integer
                  format: int64
                  minimum: 0
                conditions:
                  description: The conditions of the object, such as Ready.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    type: object
                    properties:
                      type:
                        description: The name of the condition.
                        type: string
                        maxLength: 316
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      observedGeneration:
                        description: The generation of the object that this describes.
                        type: integer
                        format: int64
                        minimum: 0
                      lastTransitionTime:
                        description: When the condition last changed its status.
                        type: string
                        format: date-time
                      reason:
                        description: A stable code for the cause.
                        type: string
                        minLength: 1
                        maxLength: 1024
                      message:
                        description: What happened, and what to do next.
                        type: string
                        maxLength: 32768
                invalid:
                  description: Invalid objects that were set aside. What they could affect is frozen.
                  type: array
                  items:
                    type: object
                    properties:
                      object:
                        description: The kind and name of the object.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
            metadata:
              type: object
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Priority
          type: integer
          jsonPath: .spec.priority
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: ownersettings.namespread.dev
spec:
  group: namespread.dev
  scope: Cluster
  names:
    kind: OwnerSettings
    plural: ownersettings
    singular: ownersettings
    categories:
      - namespread
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          description: The settings of the owner that it is named after.
          properties:
            apiVersion:
              description: The API group and version of the object.
              type: string
            kind:
              description: The kind of the object.
              type: string
            spec:
              description: The desired state.
              type: object
              properties:
                prune:
                  description: "Deletes unwanted copies and objects that pass every guard. Default: false."
                  type: boolean
                  nullable: true
                maxDeletions:
                  description: The most namespaces that pruning may delete from, in place of the default budget.
                  type: integer
                  minimum: 0
                  maximum: 2147483647
                  nullable: true
                autoPropagate:
                  description: Sends a namespace that no policy claims to every cluster. Either true, false, or a life cycle with creation, adoption, deletion, gracePeriod and paused.
                  x-kubernetes-preserve-unknown-fields: true
                  nullable: true
                exclude:
                  description: Globs of namespaces to treat as reserved, beside the built-in ones.
                  type: array
                  items:
                    type: string
                    minLength: 1
                    maxLength: 253
                    pattern: ^[a-z0-9?-]*(\*[a-z0-9?-]*){0,3}$
                  nullable: true
                ignoreContents:
                  description: More objects that leave a namespace empty, each as Kind[.group][/name glob].
                  type: array
                  items:
                    type: string
                  nullable: true
                rollout:
                  description: How changes reach the clusters.
                  type: object
                  properties:
                    onWarning:
                      description: "Hold keeps back a Pod Security change while running pods would violate it. Default: Proceed."
                      type: string
                      enum:
                        - Proceed
                        - Hold
                      nullable: true
                    stages:
                      description: A cluster is in the first stage that selects it. The rest form a last stage.
                      type: array
                      items:
                        type: object
                        required:
                          - name
                          - clusters
                        properties:
                          name:
                            description: The name of the stage, for reports.
                            type: string
                            minLength: 1
                            maxLength: 63
                          clusters:
                            description: The member clusters of this stage. The parts are ANDed; {} is all.
                            type: object
                            properties:
                              names:
                                description: Names or globs to select, with the wildcards * and ?. An empty list selects nothing.
                                type: array
                                items:
                                  type: string
                                  minLength: 1
                                  maxLength: 253
                                  pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                                nullable: true
                              exclude:
                                description: Names or globs to leave out.
                                type: array
                                items:
                                  type: string
                                  minLength: 1
                                  maxLength: 253
                                  pattern: ^[\w.:/@?-]*(\*[\w.:/@?-]*){0,3}$
                                nullable: true
                              selector:
                                description: A Kubernetes label selector.
                                type: object
                                properties:
                                  matchLabels:
                                    description: Labels that must all be present, with these values.
                                    type: object
                                    additionalProperties:
                                      type: string
                                      maxLength: 63
                                      pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                      nullable: true
                                    nullable: true
                                  matchExpressions:
                                    description: Requirements on labels that must all hold.
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          description: The key of the label.
                                          type: string
                                          maxLength: 317
                                          pattern: ^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$
                                        operator:
                                          description: How the label relates to the values.
                                          type: string
                                          enum:
                                            - In
                                            - NotIn
                                            - Exists
                                            - DoesNotExist
                                        values:
                                          description: At least one for In and NotIn; none for Exists and DoesNotExist.
                                          type: array
                                          items:
                                            type: string
                                            maxLength: 63
                                            pattern: ^([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?$
                                          nullable: true
                                      x-kubernetes-preserve-unknown-fields: true
                                    nullable: true
                                x-kubernetes-preserve-unknown-fields: true
                                nullable: true
                            x-kubernetes-preserve-unknown-fields: true
                          wait:
                            description: How long a change must have been on this stage before the next gets it.
                            type: string
                            minLength: 1
                            pattern: ^(?:0|(?:(\d{1,5})d)?(?:(\d{1,6})h)?(?:(\d{1,8})m)?(?:(\d{1,9})s)?(?:(\d{1,12})ms)?)$
                            nullable: true
                          paused:
                            description: A paused stage takes no change.
                            type: boolean
                            nullable: true
                        x-kubernetes-preserve-unknown-fields: true
                      nullable: true
                  x-kubernetes-preserve-unknown-fields: true
                  x-kubernetes-validations:
                    - rule: "size(dyn(self)) == (has(self.onWarning) ? 1 : 0) + (has(self.stages) ? 1 : 0)"
                      message: "has a null or unknown field: give values to onWarning, stages only"
                  nullable: true
              x-kubernetes-preserve-unknown-fields: true
              x-kubernetes-validations:
                - rule: "size(dyn(self)) == (has(self.prune) ? 1 : 0) + (has(self.maxDeletions) ? 1 : 0) + (has(dyn(self).autoPropagate) ? 1 : 0) + (has(self.exclude) ? 1 : 0) + (has(self.ignoreContents) ? 1 : 0) + (has(self.rollout) ? 1 : 0)"
                  message: "has a null or unknown field: give values to prune, maxDeletions, autoPropagate, exclude, ignoreContents, rollout only"
            status:
              description: What the controller last observed.
              type: object
              properties:
                owner:
                  description: The owner whose controller wrote this status.
                  type: string
                observedGeneration:
                  description: The generation of the object that this describes.
                  type: integer
                  format: int64
                  minimum: 0
                conditions:
                  description: The conditions of the object, such as Ready.
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
                  items:
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    type: object
                    properties:
                      type:
                        description: The name of the condition.
                        type: string
                        maxLength: 316
                      status:
                        description: Whether the condition holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      observedGeneration:
                        description: The generation of the object that this describes.
                        type: integer
                        format: int64
                        minimum: 0
                      lastTransitionTime:
                        description: When the condition last changed its status.
                        type: string
                        format: date-time
                      reason:
                        description: A stable code for the cause.
                        type: string
                        minLength: 1
                        maxLength: 1024
                      message:
                        description: What happened, and what to do next.
                        type: string
                        maxLength: 32768
                invalid:
                  description: Invalid objects that were set aside. What they could affect is frozen.
                  type: array
                  items:
                    type: object
                    properties:
                      object:
                        description: The kind and name of the object.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
                copies:
                  description: Counts of copies. A copy is one namespace on one cluster.
                  type: object
                  properties:
                    wanted:
                      description: The copies that should exist.
                      type: integer
                      format: int64
                      minimum: 0
                    ready:
                      description: The copies that are as wanted, with all of their objects.
                      type: integer
                      format: int64
                      minimum: 0
                    pending:
                      description: The copies with a write still to be made.
                      type: integer
                      format: int64
                      minimum: 0
                    waiting:
                      description: The copies for which something else must happen first.
                      type: integer
                      format: int64
                      minimum: 0
                    conflict:
                      description: The copies that exist and may not be written.
                      type: integer
                      format: int64
                      minimum: 0
                    failed:
                      description: The copies that cannot be read or written.
                      type: integer
                      format: int64
                      minimum: 0
                    kept:
                      description: The copies that are no longer wanted and that a guard keeps.
                      type: integer
                      format: int64
                      minimum: 0
                failures:
                  description: Some of the copies that failed or are in conflict.
                  type: array
                  items:
                    type: object
                    properties:
                      cluster:
                        description: The member cluster of the copy.
                        type: string
                      namespace:
                        description: The namespace of the copy.
                        type: string
                      reason:
                        description: A stable code for the cause.
                        type: string
                      message:
                        description: What happened, and what to do next.
                        type: string
                deletions:
                  description: The unwanted copies that still exist.
                  type: object
                  properties:
                    scheduled:
                      description: How many will be deleted once their time comes.
                      type: integer
                      format: int64
                      minimum: 0
                    held:
                      description: How many a guard keeps until something changes.
                      type: integer
                      format: int64
                      minimum: 0
                    nextDueAt:
                      description: When the next scheduled deletion is due.
                      type: string
                      format: date-time
                    reasons:
                      description: How many copies each reason code keeps.
                      type: object
                      additionalProperties:
                        type: integer
                        format: int64
                        minimum: 0
                rollout:
                  description: The stages in which copies wait for a change.
                  type: array
                  items:
                    type: object
                    properties:
                      stage:
                        description: The name of the stage.
                        type: string
                      waiting:
                        description: How many copies in the stage wait for a change.
                        type: integer
                        format: int64
                        minimum: 0
                      until:
                        description: When the wait ends, if it is only a matter of time.
                        type: string
                        format: date-time
            metadata:
              type: object
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Wanted
          type: integer
          jsonPath: .status.copies.wanted
        - name: Ready copies
          type: integer
          jsonPath: .status.copies.ready
        - name: Failed
          type: integer
          jsonPath: .status.copies.failed
        - name: Kept
          type: integer
          jsonPath: .status.copies.kept
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
