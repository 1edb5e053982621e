resource "example_security_group_rule" "https" {
  type              = "ingress"
  security_group_id = "sg-0aaaaaaaaaaaaaaaa"
  protocol          = "tcp"
  from_port         = 443
  to_port           = 443

  # A read gives the ID without the account. Either spelling plans nothing.
  source_security_group_id = "111122223333/sg-0123456789abcdef0"
}
