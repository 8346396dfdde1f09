apiVersion: apps/v1
kind: Deployment
metadata:
  name: namespread
  namespace: namespread-system
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: namespread
  template:
    metadata:
      labels:
        app.kubernetes.io/name: namespread
    spec:
      serviceAccountName: namespread
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: namespread
      containers:
        - name: namespread
          image: namespread:0.2.0
          # Never pull this bare name from a public registry. Point it at your own build.
          imagePullPolicy: Never
          args: [run, --hub=in-cluster, --lease=namespread-system/, "--listen=:8080"]
          ports:
            - name: http
              containerPort: 8080
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            timeoutSeconds: 5
          resources:
            requests: { cpu: 50m, memory: 160Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: kubeconfig
              mountPath: /home/node/.kube
              readOnly: true
      volumes:
        # Its key `config` holds a context for each member that names no Secret of its own.
        - name: kubeconfig
          secret:
            secretName: namespread-kubeconfig
            optional: true
