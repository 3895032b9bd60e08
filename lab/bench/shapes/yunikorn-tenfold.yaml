# Ten times the usual scenario.
partitions:
  - root:
      queues:
        - name: org
          count: 90
          guaranteed: {memory: 20Ti, vcore: 5000}
          max: {memory: 40Ti, vcore: 10000}
          limits:
            - {name: each user, users: ["*"], max: {memory: 2Ti, vcore: 500}}
            - name: each group
              groups: [group-1, group-2, group-3, group-4, group-5, group-6, group-7, group-8, group-9, group-10]
              max: {memory: 8Ti, vcore: 2000}
            - {name: other groups, groups: ["*"], max: {memory: 30Ti, vcore: 7500}}
          queues:
            - {name: team, count: 19, guaranteed: {memory: 1Ti, vcore: 250}, max: {memory: 2Ti, vcore: 500}}
        - name: research
          max: {memory: 16000Gi, vcore: 4000}
          queues: [{name: team, count: 19}]

nodes:
  - {name: node, count: 10000, resources: {memory: 256Gi, vcore: 64, pods: 110}}

apps:
  - &org
    id: spark
    count: 40000
    queue: root.org-{1..90}.team-{1..19}
    user: user-{1..3000}
    groups: ["group-{1..20}"]
    namespace: jobs-{1..20}
    asks:
      - &running
        name: exec
        count: 10
        size: &size {memory: 4Gi, vcore: 1, pods: 1}
        placedOn: node-{1..10000}
  - <<: *org
    id: flink
    count: 8000
    asks: [{<<: *running, count: 12}]
  - <<: *org
    id: sweep
    count: 1000
    queue: root.research.team-{1..19}
    asks: [{<<: *running, count: 4}, &waiting {name: exec, count: 5, size: *size}]
  - <<: *org
    id: trial
    count: 1000
    queue: root.research.team-{1..19}
    asks: [*waiting]
