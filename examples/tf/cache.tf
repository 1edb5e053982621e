variable "token_version" {
  description = "Change it to rotate the token. The cluster is updated, not replaced."
  default     = 1
}

# Stands in for random_password: its id is random, and unknown until it exists.
resource "terraform_data" "token" {
  triggers_replace = var.token_version
}

module "redis" {
  source     = "./redis"
  auth_token = terraform_data.token.id
}
