resource "example_load_balancer_policy" "tls" {
  load_balancer_name = example_elb.web.name
  policy_name        = "tls"
  policy_type_name   = "SSLNegotiationPolicyType"

  # The service answers with 94 attributes.
  policy_attribute {
    name  = "Reference-Security-Policy"
    value = "ELBSecurityPolicy-TLS-1-2-2017-01"
  }
}
