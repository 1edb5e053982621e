terraform {
  required_providers {
    example = { source = "example.com/tfsettle/example" }
  }
}

variable "tls" {
  default = false
}

variable "auth_token" {
  type      = string
  default   = null
  sensitive = true
}

resource "example_elasticache_replication_group" "this" {
  replication_group_id = "sessions"
  description          = "User sessions"
  engine_version       = "6.2.6"
  auth_token           = var.auth_token

  # Unknown whenever the token is.
  transit_encryption_enabled = var.tls || var.auth_token != null

  # The service answers with the key's ARN.
  kms_key_id = "1234abcd-12ab-34cd-56ef-1234567890ab"
}
