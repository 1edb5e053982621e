Parameters:
  Password:
    Type: String
    NoEcho: true
  Size:
    Type: String
    Default: db.t3.small
Resources:
  Database:
    Type: AWS::RDS::DBInstance
    Properties:
      DBInstanceClass: !Ref Size
      MasterUserPassword: !Ref Password
