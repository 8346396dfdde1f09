# A Prometheus rule file, for the situations that need a person. Scrape every replica, and give
# each part of a split fleet its own `job`. The chart wraps this file in a PrometheusRule.
groups:
  - name: namespread
    rules:
      - alert: NamespreadDown
        expr: absent(namespread_leader)
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: No namespread replica is being scraped.
          description: Nothing may be creating or repairing namespaces. Check the pods and the scrape configuration.

      - alert: NamespreadNoLeader
        expr: max by (job) (namespread_leader) == 0
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: No namespread replica holds the Lease.
          description: Nothing is creating or repairing namespaces. The replicas' logs say why they cannot take the Lease.

      - alert: NamespreadInputsIncomplete
        expr: namespread_inputs_complete == 0 and namespread_leader == 1
        for: 10m
        labels: { severity: critical }
        annotations:
          summary: namespread cannot read all of its inputs.
          description: It places and deletes nothing until it can. The leader's log gives the cause and the remedy.

      - alert: NamespreadInvalidObjects
        expr: namespread_invalid_objects > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} objects among the inputs are invalid."
          description: The namespaces that they could affect are frozen. Correct or delete the objects that the leader's log names.

      - alert: NamespreadMemberUnreachable
        expr: namespread_cluster_connected == 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: namespread is not connected to the member {{ $labels.member }}.
          description: Its namespaces are not kept up, and deletions on other members may wait for it. Check its credentials and its API server, or remove the member.

      - alert: NamespreadCopiesFailing
        expr: namespread_copies{status=~"failed|conflict"} > 0 and on (job, member) namespread_cluster_connected == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} namespaces on {{ $labels.member }} have the status {{ $labels.status }}."
          description: "`namespread plan` names them, and `namespread explain NAMESPACE` gives the reason."

      - alert: NamespreadCopiesStuck
        expr: namespread_copies{status="pending"} > 0 and on (job, member) namespread_cluster_connected == 1
        for: 1h
        labels: { severity: warning }
        annotations:
          summary: Namespaces on {{ $labels.member }} have been pending for an hour.
          description: The member may be throttling namespread, or the rate limit may be too low for this fleet. See the leader's log and `--qps`.

      - alert: NamespreadDeletionsOverBudget
        expr: namespread_deletions_held{reason="over-budget"} > 0
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "{{ $value }} deletions on {{ $labels.member }} are over the deletion budget."
          description: Check with `namespread plan` that they are meant. Then approve them with `namespread prune NAMESPACE...`, or restore the inputs.

      - alert: NamespreadDeletionsNotEmpty
        expr: namespread_deletions_held{reason="not-empty"} > 0
        for: 1d
        labels: { severity: info }
        annotations:
          summary: "{{ $value }} unwanted namespaces on {{ $labels.member }} are not empty."
          description: They stay until someone empties or releases them. `namespread plan` says what is in them.

      - alert: NamespreadRolloutStalled
        expr: namespread_rollout_waiting_copies > 0 unless namespread_rollout_wait_until_timestamp_seconds > time()
        for: 6h
        labels: { severity: warning }
        annotations:
          summary: Changes have waited for six hours at the stage {{ $labels.stage }}.
          description: The stage is paused, or an earlier one is not ready. `namespread plan` says what each change waits for.

      - alert: NamespreadNamespaceRecreated
        expr: increase(namespread_recreated_total[1h]) > 0
        labels: { severity: warning }
        annotations:
          summary: Something else deleted a namespace on {{ $labels.member }}.
          description: namespread created it again, but its workloads and data are gone. The leader's log names it.
