-- Food, workouts, energy and photos. Where apps expect the patient under `user_id`, it has that name.

-- Foods that anyone can log: the built-in ones, those that the operator loaded, and those that were looked up.
create table private.foods (
    food_id text primary key,
    origin text not null check (origin in ('built_in', 'loaded', 'looked_up')),
    is_branded boolean not null,
    -- Without leading zeros.
    barcode text,
    words text[] not null,
    search tsvector not null generated always as (array_to_tsvector(words)) stored,
    definition jsonb not null
);
-- There can be two million branded foods, which must not slow the search for a plain one.
create index plain_foods on private.foods using gin (search) where not is_branded;
create index branded_foods on private.foods using gin (search) where is_branded;
create index on private.foods (barcode) where barcode is not null;
create index on private.foods (food_id) where origin = 'built_in';

-- What outside services answered, by a keyed hash of the question.
create table private.food_lookups (
    question text primary key,
    food_ids text[] not null,
    has_more boolean not null,
    expires_at timestamptz not null
);

-- An outside service that no server may call for now.
create table private.service_pauses (
    service text primary key,
    reason text not null,
    ends_at timestamptz not null
);

create table public.food_logs (
    user_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    food_name text not null check (length(food_name) between 1 and 300),
    brand_name text check (length(brand_name) <= 300),
    -- For one serving: kcal, grams, and milligrams of sodium. Null is unknown, and not zero.
    calories integer not null check (calories >= 0),
    protein numeric(8, 2) not null check (protein >= 0),
    carbs numeric(8, 2) not null check (carbs >= 0),
    fat numeric(8, 2) not null check (fat >= 0),
    fiber numeric(6, 2) check (fiber >= 0),
    sugar numeric(6, 2) check (sugar >= 0),
    sodium numeric(8, 2) check (sodium >= 0),
    serving_size text not null check (length(serving_size) <= 100),
    serving_unit text not null default 'g' check (length(serving_unit) <= 100),
    servings numeric(4, 2) not null default 1.0 check (servings > 0),
    meal_type text check (meal_type in ('breakfast', 'lunch', 'dinner', 'snack')),
    usda_fdc_id text check (length(usda_fdc_id) <= 20),
    logged_at timestamptz not null default now(),
    created_at timestamptz not null default clock_timestamp(),
    -- The food that it was taken from. The figures are a copy, which later changes to that food leave alone.
    food_id text check (length(food_id) <= 100),
    -- The serving in household words, such as "1 slice".
    portion_name text check (length(portion_name) <= 200),
    -- What one serving adds to trackers: objects of tracker, amount and perhaps source.
    food_groups jsonb not null,
    time_zone text not null,
    local_time timestamp not null,
    local_day date not null,
    data_source text not null default 'wellpath_app' check (data_source in ('wellpath_app', 'healthkit', 'import')),
    provider text check (length(provider) <= 100),
    primary key (user_id, id)
);
create index on public.food_logs (user_id, local_day);

-- A person's own foods and recipes.
create table public.patient_foods (
    patient_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    name text not null check (length(name) between 1 and 300),
    brand text check (length(brand) <= 300),
    barcode text check (barcode ~ '^[0-9]{6,14}$'),
    -- `nutrients` and `groups` are for `basis` of `unit`.
    basis numeric not null default 1 check (basis between 0.01 and 10000 and scale(basis) <= 30),
    unit text not null default 'serving' check (unit in ('g', 'ml', 'serving')),
    nutrients jsonb not null,
    groups jsonb not null default '[]',
    -- For a recipe: how many servings it makes, and what goes into it.
    makes numeric check (makes between 0.25 and 1000 and scale(makes) <= 30),
    ingredients jsonb not null default '[]' check (jsonb_typeof(ingredients) = 'array' and length(ingredients::text) <= 200000),
    primary key (patient_id, id)
);

create table public.patient_favorite_foods (
    patient_id uuid not null references public.users on delete cascade,
    food_id text not null check (length(food_id) <= 100),
    primary key (patient_id, food_id)
);

create table public.activities (
    user_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    -- Negative for a workout from elsewhere.
    strava_id bigint not null,
    name text not null check (length(name) between 1 and 300),
    type text not null check (length(type) between 1 and 100),
    -- Metres, seconds, kcal, metres a second and beats a minute. Calories of 0 are unknown.
    distance numeric(10, 2) check (distance between 0 and 1e8),
    duration integer not null check (duration between 0 and 7 * 86400),
    calories integer not null check (calories between 0 and 50000),
    average_speed numeric(8, 2) check (average_speed between 0 and 1000),
    max_speed numeric(8, 2) check (max_speed between 0 and 1000),
    average_heartrate numeric(5, 1) check (average_heartrate between 0 and 300),
    max_heartrate integer check (max_heartrate between 0 and 300),
    elevation_gain numeric(8, 2) check (elevation_gain between 0 and 100000),
    start_date timestamptz not null,
    created_at timestamptz not null default clock_timestamp(),
    time_zone text not null,
    local_time timestamp not null,
    local_day date not null,
    -- Only the server writes 'strava' rows, which came through Strava's API.
    data_source text not null default 'wellpath_app' check (
        data_source in ('wellpath_app', 'healthkit', 'import', 'strava')
    ),
    provider text check (length(provider) <= 100),
    primary key (user_id, id),
    unique (user_id, strava_id)
);
create index on public.activities (user_id, local_day);

-- Derived: a row for each local day with food, a workout or a weigh-in.
create table public.daily_summaries (
    user_id uuid not null references public.users on delete cascade,
    date date not null,
    -- In kg: the newest up to this day.
    weight numeric(5, 2),
    is_weighed boolean not null default false,
    food_count integer not null default 0,
    calories_consumed integer not null default 0,
    protein_consumed numeric(8, 2) not null default 0,
    carbs_consumed numeric(8, 2) not null default 0,
    fat_consumed numeric(8, 2) not null default 0,
    -- 0 while weight, height or age is unknown.
    calories_burned_bmr integer not null default 0,
    calories_burned_exercise integer not null default 0,
    -- The same without workouts from Strava's API, which is all that a practice may see.
    calories_burned_shared integer not null default 0,
    total_calories_burned integer generated always as (calories_burned_bmr + calories_burned_exercise) stored,
    net_calories integer generated always as (calories_consumed - (calories_burned_bmr + calories_burned_exercise)) stored,
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now(),
    primary key (user_id, date)
);

create table public.strava_connections (
    user_id uuid primary key references public.users on delete cascade,
    -- The real ones are in private.strava_tokens.
    access_token text not null generated always as ('held-by-server') stored,
    refresh_token text not null generated always as ('held-by-server') stored,
    expires_at timestamptz not null,
    athlete_id text not null,
    athlete_username text,
    athlete_firstname text,
    athlete_lastname text,
    connected_at timestamptz not null default now(),
    updated_at timestamptz not null default now(),
    includes_private boolean not null default false,
    -- False once Strava has withdrawn access.
    is_authorized boolean not null default true,
    last_success_at timestamptz,
    -- In plain words. Null once a sync succeeds.
    last_error text,
    -- The next page of older workouts to fetch; null once there are no more.
    backfill_page integer default 1
);
create index on public.strava_connections (athlete_id);

create table private.strava_tokens (
    user_id uuid primary key references public.strava_connections on delete cascade,
    -- Both tokens, encrypted with a key that is not in the database.
    sealed text not null,
    -- When the list of recent workouts is next read, and when any work is next due.
    list_at timestamptz not null default now(),
    due_at timestamptz not null default now(),
    -- While this lies ahead, one server is syncing.
    held_until timestamptz not null default '-infinity'
);

-- Workouts to fetch one by one: for their calories, or because a webhook or the list says that they changed.
create table private.strava_queue (
    user_id uuid not null references public.strava_connections on delete cascade,
    strava_id bigint not null,
    is_urgent boolean not null,
    failures integer not null default 0,
    -- New at each request, so that a change during a fetch is fetched again.
    ticket uuid not null default gen_random_uuid(),
    primary key (user_id, strava_id)
);

create table public.progress_photos (
    user_id uuid not null references public.users on delete cascade,
    id uuid not null default gen_random_uuid(),
    photo_url text not null check (length(photo_url) between 1 and 4000),
    -- In kg.
    weight numeric(5, 2) check (weight between 1 and 999),
    date_taken timestamptz not null default now(),
    notes text check (length(notes) <= 2000),
    created_at timestamptz not null default clock_timestamp(),
    -- The object in the bucket that `photo_url` names, if it names one of this person's.
    object_name text,
    local_day date not null,
    primary key (user_id, id)
);
create index on public.progress_photos (user_id, date_taken);

create schema storage;

-- The one bucket. Pictures are kept in the database, so that every server has them and one backup holds everything.
create table storage.objects (
    patient_id uuid not null references public.users on delete cascade,
    name text not null,
    id uuid not null default gen_random_uuid(),
    mimetype text not null,
    content bytea not null,
    thumbnail bytea not null,
    etag text not null generated always as (md5(content)) stored,
    created_at timestamptz not null default now(),
    updated_at timestamptz not null default now(),
    primary key (patient_id, name),
    check (lower(split_part(name, '/', 1)) = patient_id::text)
);
