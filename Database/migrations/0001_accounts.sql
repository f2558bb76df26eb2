create schema auth;

create table auth.users (
    id uuid primary key default gen_random_uuid(),
    email text not null unique check (email = lower(email)),
    -- Argon2id. Null when the account has no password yet.
    encrypted_password text,
    raw_user_meta_data jsonb not null default '{}',
    raw_app_meta_data jsonb not null default '{}',
    role text not null default 'patient' check (role in ('patient', 'clinician', 'assistant')),
    -- A throwaway account with made-up data.
    is_sample boolean not null default false,
    -- The one authenticator app: its id, name, encrypted secret and times. It counts once it is verified.
    factor jsonb,
    -- The last 30-second step whose code was taken, so that no code works twice.
    factor_step bigint not null default 0,
    recovery_code_hashes text[] not null default '{}',
    last_sign_in_at timestamptz,
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now()
);

-- Tokens are signatures over a session's id and generation, so a copy of the database holds none.
create table auth.sessions (
    id uuid primary key default gen_random_uuid(),
    user_id uuid not null references auth.users on delete cascade,
    -- Rises by one with each use of the refresh token.
    generation integer not null default 0,
    has_second_factor boolean not null default false,
    -- The browser or app, in words, and the network address that it signed in from.
    device text not null,
    address text not null,
    created_at timestamptz not null default now(),
    refreshed_at timestamptz not null default now()
);
create index on auth.sessions (user_id);

create table auth.recoveries (
    user_id uuid primary key references auth.users on delete cascade,
    -- Keyed hashes of the emailed six-digit code and of the emailed link's token.
    code_hash text not null,
    link_hash text not null unique,
    -- The PKCE challenge, when the client sent one, and a hash of the code that its verifier redeems.
    code_challenge text,
    exchange_hash text unique,
    created_at timestamptz not null default now()
);

create table auth.invitations (
    token_hash text primary key,
    -- Null lets any address use it.
    email text,
    expires_at timestamptz not null
);

-- Recent attempts, counted by a keyed hash of what is throttled: an account, or a network address.
create table auth.attempts (
    subject text primary key,
    count integer not null,
    resets_at timestamptz not null
);
