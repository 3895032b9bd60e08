# Ten times the usual scenario. The scheduler goes over every queue for each node that joins, so most
# queues come after the nodes.
capacity:
  maximum-applications: 1000000
  maximum-am-resource-percent: 0.2
  root.queues: dept1
  root.dept1.capacity: 100
  root.dept1.queues: team1
  root.dept1.team1.capacity: 100
nodes:
  - {name: east, count: 5000, rack: /east, size: {mb: 65536, vcores: 32}}
  - {name: west, count: 5000, rack: /west, size: {mb: 65536, vcores: 32}}
timeline:
  - reconfigure:
      capacity:
        root.queues: dept{1..100}
        root.dept{1..100}.capacity: 1
        root.dept{1..10}.maximum-capacity: 1.5
        root.dept{1..100}.queues: team{1..20}
        root.dept{1..100}.team{1..20}.capacity: 5
    submit:
      - {user: "user{1..301}", queue: "root.dept{1..100}.team{1..20}", name: hourly-aggregate, type: SPARK, count: 30000,
         tags: [hourly], progress: 0.3, am: {mb: 2048}, asks: [{size: {mb: 4096, vcores: 2}, count: 2}], settle: true}
      - {user: "user{1..301}", queue: "root.dept{1..100}.team{1..20}", name: warehouse-query, type: TEZ, count: 14000,
         progress: 0.6, asks: [{size: {mb: 2048}, count: 3}], settle: true}
      - {user: "batch{1..7}", queue: "root.dept{1..10}.team{1..20}", name: backfill, type: MAPREDUCE, count: 6000,
         progress: 0.1, am: {mb: 2048}, asks: [{size: {mb: 8192, vcores: 4}, count: 20}]}
    settle: true
