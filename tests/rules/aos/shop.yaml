# 商店: a sound template that uses every section.
tosca_definitions_version: huaweicloud_tosca_version_1_0
description: 商店##The shop
inputs:
  stage:
    label: 环境##Stage
    default: test
    constraints:
      valid_values: [test, live]
  guarded: {type: boolean, default: true}
  disk-size: {type: integer, default: 100, constraints: {in_range: [10, 500]}}
  login: {type: password}
mappings:
  machines:
    test: {flavor: s6.small.1, count: 1}
    live: {flavor: s6.large.2, count: 3}
conditions:
  is-live: {cond_eq: [{get_input: stage}, live]}
  is-guarded: {cond_eq: [{get_input: guarded}, true]}
node_templates:
  net:
    type: HuaweiCloud.VPC.VPC
    properties: {name: shop, cidr: 10.20.0.0/16}
  front:
    type: HuaweiCloud.VPC.Subnet
    properties:
      name: {concat: [{get_input: HuaweiCloud.StackName}, -front]}
      cidr: 10.20.1.0/24
      gateway: 10.20.1.1
      vpcId: {get_reference: net}
    requirements:
      - &in-net {vpcId: {node: net}}
  wall:
    type: HuaweiCloud.VPC.SecurityGroup
  https:
    type: HuaweiCloud.VPC.SecurityGroupRule
    properties:
      securityGroupId: {get_reference: wall}
      direction: ingress
      protocol: TCP
      minPort: 443
      maxPort: 443
  web:
    type: HuaweiCloud.ECS.CloudServer
    properties:
      name: web
      availabilityZone: cn-north-4a
      flavor: {get_in_map: [machines, {get_input: stage}, flavor]}
      instances: {get_in_map: [machines, {get_input: stage}, count]}
      imageId: 0b6f1c52-7d1e-4c58-9a41-3f2e8d6c7a10
      password: {get_input: login}
      vpcId: {get_reference: net}
      nics:
        - subnetId: {get_reference: front}
      rootVolume: &disk
        volumeType: SAS
        size: 40
      dataVolumes:
        - <<: *disk
          volumeType: {cond_if: [is-live, SSD, SATA]}
          size: {get_input: disk-size}
    requirements:
      - *in-net
      - nics.subnetId: {node: front}
  guard:
    type: HuaweiCloud.HSS.Instance
    condition: is-guarded
    properties: {instances: 1, resourceSpecCode: hss.version.basic}
  backups:
    type: HuaweiCloud.OBS.Bucket
    condition: is-live
    properties: {name: shop-backups, acl: private}
outputs:
  addresses:
    description: 公网地址##Public addresses
    value: {get_attribute: [web, publicIps]}
