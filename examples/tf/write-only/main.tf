# Needs Terraform or OpenTofu 1.11.
terraform {
  required_providers {
    example = { source = "example.com/tfsettle/example" }
  }
}

provider "example" {
  cloud_file = "cloud.json"
}

variable "password" {
  description = "It reaches no plan or state, and a new one plans an update with no version to bump."
  default     = "first-correct-horse"
  ephemeral   = true
}

resource "example_elasticache_replication_group" "sessions" {
  replication_group_id       = "sessions"
  description                = "User sessions"
  engine_version             = "7.1"
  transit_encryption_enabled = true
  auth_token_wo              = var.password
}

resource "example_cloudformation_stack" "database" {
  name          = "database"
  template_body = file("${path.module}/../database.yaml")
  parameters_wo = { Password = var.password }
}
